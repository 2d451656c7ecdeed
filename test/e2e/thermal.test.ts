import { expect, test } from 'vitest'
import { HEIGHT, PARTS, WIDTH, writeGrids } from '../support/thermal.ts'
import { app, button, drag, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

const frame = () => app.page.getByRole('application', { name: 'Frame', exact: true })
const chooseTool = (name) => app.page.getByText(name, { exact: true }).click()
const shares = (x, y) => [(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT]
const drawRound = ({ x, y, width, height }) =>
  drag(frame(), shares(x, y), shares(x + width - 1, y + height - 1))

/** The best overlap of a detected region, as drawn on the screen, with a box of the frame. */
async function bestOverlap({ x, y, width, height }) {
  const drawn = await frame()
    .locator('.detected')
    .evaluateAll((shapes) =>
      shapes.map(({ style }) => [style.left, style.top, style.width, style.height].map(parseFloat)),
    )
  const shared = (from, length, otherFrom, otherLength) =>
    Math.max(0, Math.min(from + length, otherFrom + otherLength) - Math.max(from, otherFrom))
  const overlaps = drawn.map((percents) => {
    const [left, top, wide, high] = percents.map(
      (one, at) => (one * (at % 2 ? HEIGHT : WIDTH)) / 100,
    )
    const both = shared(x, width, left, wide) * shared(y, height, top, high)
    return both / (width * height + wide * high - both)
  })
  return Math.max(0, ...overlaps)
}

test('frames are imported and measured, and a corrected box is found after retraining', async () => {
  const { page } = app
  const folder = writeGrids([{}, { roomC: 26 }, { extraK: { bearing: 25 } }])
  await openView('Import')
  await page.getByLabel('Asset name').fill('Pump')
  await app.choose(button('Folder…'), folder)
  await page.getByRole('button', { name: /^Import 3/ }).click()
  await panel('Imported into Pump').waitFor()
  await page.getByRole('link', { name: /^Pump/ }).click()
  await openView('Analyse')
  await textOf(page.getByRole('main')).toContain('holds no vibration or sound')
  await button('Open the Thermal view').click()
  await textOf(panel('Temperature rise')).toMatch(/Moderate.*\+2[45]\.\d °C.*Priority 2/)

  await chooseTool('Box')
  await drawRound(PARTS.bearing)
  await textOf(page.getByLabel('Temperature under the cursor')).toMatch(
    /^6[23]\.\d °C at pixel 61, 44/,
  )
  await button('Name Box 1').click()
  await page.getByLabel('Name of the region').fill('<b>bearing</b>')
  await button('Follow this region').click()
  await textOf(panel('Trend')).toContain('<b>bearing</b>')
  await page.getByRole('slider', { name: 'Time', exact: true }).press('ArrowLeft')
  await textOf(panel('Regions')).toMatch(/<b>bearing<\/b> \S+ °C on baseline \S+ 44\.0/)
  await textOf(panel('Temperature rise')).toContain('No action')

  const failure = { reason: 'The frame is damaged.', remedy: 'Import it again.', cancelled: false }
  if (page.url().startsWith('http')) {
    await page.route('**/thermal.frame', (route) => route.fulfill({ json: { failure } }), {
      times: 1,
    })
    await button('Later frame').click()
    await textOf(page.getByRole('alert')).toContain(failure.reason)
    await button('Earlier frame').click()
    await textOf(panel('Temperature rise')).toContain('No action')
  }

  // No detector would box the bearing together with the pump unless it were taught to.
  const wanted = { x: 50, y: 20, width: 32, height: 32 }
  await chooseTool('Correct the detector')
  const boxes = panel('Boxes on this frame')
  await button('These boxes are right').click()
  await textOf(boxes).toContain('Saved')
  await chooseTool('Box')
  expect(await bestOverlap(wanted)).toBeLessThan(0.6)
  await chooseTool('Correct the detector')
  while ((await button('Remove Box 1', boxes).count()) > 0) {
    await button('Remove Box 1', boxes).click()
  }
  await drawRound({ ...wanted, width: 20 })
  await drag(frame(), shares(69, 51), shares(81, 51))
  await drawRound({ x: 58, y: 28, width: 8, height: 8 })
  await button('Remove Box 2', boxes).click()
  await textOf(panel('Detector')).toContain('You have corrected 1 frame.')
  await button('Retrain').click()
  await panel('Regions').waitFor()
  await expect.poll(() => bestOverlap(wanted), { timeout: 20_000 }).toBeGreaterThan(0.6)
  await textOf(panel('Regions')).toMatch(/Detected 1 Score [01]\.\d\d/)

  await chooseTool('Correct the detector')
  await button('Go back to the original…').click()
  await button('Cancel').click()
  await textOf(panel('Detector')).toContain('Retrained on 1 frame')
  await button('Go back to the original…').click()
  await button('Delete the retrained detector').click()
  await textOf(panel('Detector')).toContain('As it came with Millwright')
})
