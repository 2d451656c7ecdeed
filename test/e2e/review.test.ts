import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderOf, waveformCsv } from '../support/inbox.ts'
import { scratchFolder } from '../support/scratch.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

/** Three twins, of which one is over the limit of zone D and one over that of zone C. */
function writeMonth() {
  const velocities = { 'Pump 1': 1, 'Pump 2': 3.5, 'Pump 3': 12 }
  const pumps = Object.entries(velocities)
  const rows = pumps.map(([pump]) => `${pump},1500,medium-rigid,M1H,Feed pumps`)
  const files = pumps.map(([pump, rms], at) => [
    `October/${pump}/M1H_2024-10-16.csv`,
    waveformCsv(at + 1, { rms, count: 1024 }),
  ])
  const register = ['asset,rpm,class,sensors,twins', ...rows].join('\n')
  return folderOf({ ...Object.fromEntries(files), 'register.csv': register }, scratchFolder())
}

test('a register and a month’s folder lead to a reviewed exception and a closed case', async () => {
  const { page } = app
  const { keyboard } = page
  const folder = writeMonth()
  await openView('Register')
  await app.choose(button('Import a register…'), join(folder, 'register.csv'))
  await button('Store 3 assets').click()
  await page.getByText('Stored: 3 new.').waitFor()

  await openView('Inbox')
  await app.choose(button('Folder…'), join(folder, 'October'))
  await page
    .getByRole('button', { name: /^Use this pattern/ })
    .first()
    .click()
  await page.getByRole('button', { name: /^Import \d+ file/ }).click()
  await button('Review the exceptions').click()

  const progress = page.getByRole('status', { name: 'Progress' })
  const shown = (asset) =>
    page.getByRole('article', { name: asset }).getByLabel('Spectrum at M1H').waitFor()
  await shown('Pump 3')
  await textOf(progress).toBe('1 of 2')
  await textOf(panel('Twins')).toMatch(/Pump 1 [\d.]+ mm\/s.*Pump 2 3\.\d+ mm\/s Moderate/)
  await keyboard.press('t')
  await textOf(panel('Spectrum')).toMatch(/Latest Pump 1/)

  await keyboard.press('d')
  await button('Close the case').waitFor()
  await keyboard.press('Control+Enter')
  await page.getByText(/stays open, since a limit is exceeded/).waitFor()
  await button('Cancel').click()

  await keyboard.press('n')
  await shown('Pump 2')
  await keyboard.press('a')
  await shown('Pump 3')
  await keyboard.press('u')
  await shown('Pump 2')
  await keyboard.press('a')
  await shown('Pump 3')
  await textOf(progress).toBe('2 of 2')

  await keyboard.press('b')
  await button('Add a band').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Name').fill('Shaft')
  await dialog.getByLabel('From', { exact: true }).fill('20')
  await dialog.getByLabel('To', { exact: true }).fill('30')
  await button('Save the band').click()
  await textOf(dialog).toMatch(/Shaft Every sensor 20–30 Hz.*12(\.0)? mm\/s at M1H/)
  await button('Add a band').waitFor()
  await dialog.getByRole('button', { name: 'close' }).click()
  await textOf(page.getByRole('list', { name: 'Your bands' })).toBe('Shaft')

  await keyboard.press('e')
  await page.getByLabel('Your diagnosis').pressSequentially('Unbalance and a bent pin')
  await keyboard.press('Escape')
  await page.reload()
  await page.getByText('Not saved yet').waitFor()
  await keyboard.press('a')
  await page.getByText('You reviewed 1 exception: 1 edited.').waitFor()
  await button('Open the work list').click()

  await page
    .getByRole('row', { name: /Pump 3.*Unbalance and a bent pin/ })
    .getByRole('link')
    .first()
    .click()
  await button('Close…').click()
  await page.getByLabel('What was found').selectOption({ label: 'Another fault' })
  await dialog.getByLabel('Fault', { exact: true }).fill('Cracked spider')
  await button('Record what was found').click()
  await dialog.waitFor({ state: 'hidden' })
  await button('Close…').click()
  await page.getByRole('checkbox', { name: 'It has been repaired' }).click()
  await button('Close the case').click()
  await page.getByText('Repaired, to be measured').first().waitFor()
  await textOf(panel('The problem')).toMatch(/Another fault: Cracked spider/)
  expect(await page.getByLabel('Your diagnosis').inputValue()).toBe('Unbalance and a bent pin')
})
