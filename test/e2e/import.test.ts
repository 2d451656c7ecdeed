import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { thermalPng } from '../support/importing.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'
import { app, button, drop, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

test('a dropped folder is previewed, split, imported, exported and undone', async () => {
  const { page } = app
  const [folder, destination] = [scratchFolder(), scratchFolder()]
  writeRecording(folder, 'day 1/run.csv', { drive: 1 })
  writeFile('top.png', thermalPng(30), folder)
  writeFile('top.txt', '0 0.5 0.5 0.2 0.2', folder)
  writeFile('voltage.csv', 'Time (s),U (V)\n0,1\n0.001,2\n', folder)

  await page.getByRole('link', { name: 'Import', exact: true }).waitFor()
  await drop(folder)
  await page.getByLabel('Asset name').fill('Pump')
  await page.getByLabel('Sample rate').fill('1 024')
  await page.getByLabel('Scale of a 16-bit picture').fill('0,01')
  await textOf(panel('2. Recordings')).toMatch(/From 30.0 °C to 31.0 °C/)
  await page.getByLabel('Split recordings').fill('0,25')
  await page.getByLabel('Time between measurements').fill('600')
  await page.getByLabel('Start of the first file').fill('01/02/2024 10:30')
  await textOf(page.getByRole('alert')).toMatch(/which is the day/)
  await page.getByLabel('Start of the first file').fill('14.03.2024 10:30')
  await button('Import 3 files').click()
  await textOf(panel('Imported into Pump')).toMatch(
    /Stored 3 measurements.*Skipped 1 file Rejected 1 file.*voltage\.csv/,
  )

  await button('Label the measurements').click()
  await openView('Report')
  await button('Export more…').click()
  expect((await app.saved(button('Excel workbook'))).name).toBe('Pump.xlsx')
  await app.choose(button('WAV files…'), destination)
  await textOf(page.getByRole('dialog').getByRole('status')).toMatch(/^Saved 2 measurements/)
  expect(readdirSync(join(destination, 'Pump WAV'))).toEqual([
    '00001.wav',
    '00002.wav',
    'manifest.csv',
  ])
  await page.keyboard.press('Escape')

  await openView('Import')
  await page.getByRole('button', { name: /^Undo the import from/ }).click()
  await textOf(page.getByRole('dialog')).toMatch(/Removes 3 measurements.*Removes the asset Pump/)
  await button('Undo the import').click()
  await panel('Past imports').waitFor({ state: 'detached' })
})
