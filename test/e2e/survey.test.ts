import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPdf } from '../reports/read.ts'
import { noPublicData, publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'
import { FUSES, fuseScene, gridText } from '../support/thermal.ts'
import { writeFile } from '../support/write-files.ts'
import { app, button, drag, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

const FILE = 'three-fuses_20261120_090000.csv'

test('three fuses are sorted, marked as like parts, found at fault and reported', async () => {
  const { page } = app
  const folder = scratchFolder()
  writeFile(
    FILE,
    noPublicData ? gridText(fuseScene([38, 98, 39])) : readFileSync(publicData('reported', FILE)),
    folder,
  )
  await openView('Survey')
  await app.choose(button('Folder…'), folder)
  await page.getByLabel('Unit of a grid of temperatures').selectOption('°C')
  await page.getByLabel('Asset or tag').fill('Panel 4')
  await page.getByLabel('Kind of parts').selectOption('Electrical')
  await page.getByLabel('Viewpoint', { exact: true }).fill('fuses')
  await page.keyboard.press('Enter')
  await button('Store 1 picture').click()
  await textOf(panel('This picture')).toMatch(/Moderate.*Mark like parts/)

  const frame = page.getByRole('application', { name: 'Frame', exact: true })
  for (const [at, [name, [x, y, width, height]]] of Object.entries(FUSES).entries()) {
    await drag(frame, [(x - 2) / 80, (y - 2) / 60], [(x + width + 2) / 80, (y + height + 2) / 60])
    await button(`Name Box ${at + 1}`).click()
    await page.getByLabel('Name of the region').fill(name)
    await page.getByLabel('Group of like parts').fill('phases')
    await page.keyboard.press('Enter')
    await button(`Edit ${name}`).waitFor()
  }
  await textOf(panel('This picture')).toMatch(
    /Over like parts: L2 (58\.9|59\.\d) K Fault.*1 \/ 3 \/ 15 K · NETA/,
  )
  await textOf(page.getByRole('navigation', { name: 'Viewpoints' })).toMatch(/Panel 4 Fault fuses/)

  await button('Report…').click()
  const pdf = await app.saved(button('Save the PDF'))
  expect((await readPdf(pdf.bytes.toString('base64'))).pages).toEqual([
    expect.stringMatching(/1 exception at 1 viewpoint.*Fault/s),
    expect.stringContaining('All viewpoints'),
    expect.stringMatching(/EXCEPTION 1.*Running hot at L2, (58\.9|59\.\d) K over its like parts/s),
  ])
})
