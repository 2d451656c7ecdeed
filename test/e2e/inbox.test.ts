import { test } from 'vitest'
import { folderOf, waveformCsv } from '../support/inbox.ts'
import { app, button, drop, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

test('a dropped folder is sorted by a pattern and some answers, and undone whole', async () => {
  const { page } = app
  const folder = folderOf({
    'Fan/DE_2024-10-16.csv': waveformCsv(1),
    'Blower/DE_2024-10-16.csv': waveformCsv(2, { isBare: true }),
  })
  await openView('Inbox')
  await panel('Watched folder').waitFor()
  await drop(folder)
  await page.getByLabel('Your own pattern').fill('{asset}/{sensor}_*')
  await page.keyboard.press('Enter')
  await button('Add all as new assets (2)').click()
  await button('Import 1 file').waitFor()
  await button('State…').click()
  await page.getByLabel('Unit').selectOption('mm/s')
  await page.getByLabel('Sample rate').fill('1000')
  await button('Use this').click()
  await button('Import 2 files').click()
  await textOf(panel('Imported into 2 assets')).toContain('2 measurements')

  await button('Undo the whole import…').click()
  await button('Undo the import').click()
  await button('Import 2 files').waitFor()
  await button('Start again').click()
  await textOf(panel('Remembered')).toContain('in mm/s, at 1000 Hz')
})
