import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

test('a register is previewed and stored, and a template’s asset is copied to its twin', async () => {
  const { page } = app
  const path = join(scratchFolder(), 'plant.csv')
  writeFileSync(path, 'asset;tag;rpm\n<b>Fan B</b>;007;990\nMill;M-1;1.480\n')
  await openView('Register')
  await app.choose(button('Import a register…'), path)
  await textOf(panel('Refused')).toMatch(/3 Mill rpm: "1.480" could mean/)
  await button('Store 1 asset').click()
  await page.getByText('Stored: 1 new, 1 refused.').waitFor()

  await button('New asset…').click()
  await page.getByRole('button', { name: /belt-driven fan/ }).click()
  await page.getByLabel('Asset name').fill('Fan A')
  await page.getByText('Give both sizes of the drive').waitFor()
  await page.getByLabel('Shaft speed').fill('1470')
  await page.getByLabel('Driver of shaft 2').fill('140')
  await page.getByLabel('Driven wheel of shaft 2').fill('280')
  await page.getByText('735 rpm').waitFor()
  await button('Create').click()

  await page.getByLabel('Select Fan A').check()
  await page.getByLabel('Select <b>Fan B</b>').check()
  await button('Copy a set-up…').click()
  await page.getByLabel('Copy from').selectOption('Fan A')
  await button('Preview').click()
  await textOf(panel('Changes')).toMatch(/<b>Fan B<\/b> Changed rpm: 990 → 1470/)
  await button('Store 2 assets').click()
  await page.getByText('Stored: 2 changed.').waitFor()

  await button('Export…').click()
  await page.getByLabel('Format').selectOption('CSV')
  const { bytes } = await app.saved(button('Save'))
  expect(String(bytes)).toMatch(/<b>Fan B<\/b>,007,,1470,,,belt-drive,Fan A,.*belt 140\/280/)
})
