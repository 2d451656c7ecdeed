import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { writeGrids } from '../support/thermal.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

const dialog = () => app.page.getByRole('dialog')
const firstPage = () => dialog().getByRole('region', { name: 'Page 1', exact: true })

/** The share of the drawn page that is not white. */
const inkOn = (page) =>
  page.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    return data.filter((value) => value < 200).length / data.length
  })

test('a report is previewed with comments and a logo, saved, and opened again', async () => {
  const { page } = app
  await openView('Import')
  await page.getByLabel('Asset name').fill('Pump')
  await app.choose(button('Folder…'), writeGrids([{}, {}, { extraK: { bearing: 25 } }]))
  await page.getByRole('button', { name: /^Import \d+ / }).click()
  await page.getByRole('link', { name: /Pump/ }).first().click()
  await openView('Report')

  await button('Preview and comment…').click()
  await textOf(firstPage()).toContain('Moderate')
  expect(await inkOn(firstPage())).toBeGreaterThan(0.01)
  const buffer = Buffer.from(encode({ width: 1, height: 1, data: Uint8Array.of(0, 0, 90, 255) }))
  await dialog()
    .locator('[type=file]')
    .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer })
  await dialog().getByAltText('The logo').waitFor()
  await dialog().getByLabel('Last day').fill('2026-03-11')
  await dialog().getByLabel('Comments').fill('轴承 checked')
  await textOf(firstPage()).toMatch(/as of 11 March 2026.*轴承 checked/)
  await textOf(panel('Issued reports')).toContain('None yet')

  const saved = await app.saved(button('Save PDF', dialog()))
  await textOf(dialog().getByRole('status')).toContain('report 1')
  await page.keyboard.press('Escape')
  await textOf(panel('Issued reports')).toContain('up to 11 March 2026')
  await button('Open report 1').click()
  await textOf(firstPage()).toContain('轴承 checked')
  expect((await app.saved(button('Save a copy'))).bytes.equals(saved.bytes)).toBe(true)
})
