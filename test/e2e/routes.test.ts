import { expect, test } from 'vitest'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { listCases } from '../../src-main/history/cases.ts'
import { listMeasurements } from '../../src-main/history/measurements.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { DAY } from '../support/plant.ts'
import { reading, RPM } from '../support/plant-readings.ts'
import { app, button, launchForEachTest, openView, panel, textOf } from './actions.ts'

launchForEachTest()

function simulatedMachine(workspace, name) {
  const { id } = ensureAsset(workspace, name, true)
  updateAsset(workspace, id, { area: 'Mill', rpm: RPM, machineClass: 'medium-rigid' })
  for (const months of [3, 2, 1]) {
    const waveforms = ['drive end', 'free end'].flatMap((sensor) => reading({ sensor }).waveforms)
    const facts = { time: Date.now() - months * 31 * DAY, rpm: null, load: null, file: 'visit' }
    storeMeasurement(workspace, id, { ...facts, waveforms, frames: [], spaced: false, group: null })
  }
  gradeAsset(workspace, id)
  return id
}

test('a route is made, and walked with the simulated sensor by keyboard alone', async () => {
  const { page } = app
  const { keyboard } = page
  const workspace = openWorkspace(app.workspace)
  const [fan] = ['Fan', 'Mixer', 'Pump'].map((name) => simulatedMachine(workspace, name))
  const hasFocus = (locator) =>
    expect
      .poll(() => locator.evaluate((one) => one === document.activeElement), { timeout: 20_000 })
      .toBe(true)
  async function enter(name, then) {
    await hasFocus(button(name))
    await keyboard.press('Enter')
    await textOf(panel('Go to')).toContain(then)
  }
  async function answer(key, label, text) {
    await keyboard.press(key)
    await hasFocus(page.getByRole('textbox', { name: label }))
    await keyboard.type(text)
    await keyboard.press('Enter')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
  }

  await page.reload()
  await openView('Routes')
  await button('Make the first route').press('Enter')
  await page.getByLabel('Name', { exact: true }).fill('Monthly')
  await page.getByRole('listbox', { name: 'Areas and machines' }).press('Enter')
  await page.getByRole('listbox', { name: 'The route' }).press('Alt+Home')
  await button('Save the route').press('Enter')
  await textOf(panel('Points')).toMatch(/Share done 0%.*Points due 6.* 1 Pump/)

  await button('Walk…').press('Enter')
  await enter('Start', 'Pump drive end')
  await enter('Take the reading', 'Pump free end')
  await textOf(panel('Reading')).toMatch(
    /drive end Stored Normal Velocity [\d.]+ mm\/s Last [\d.]+/,
  )
  await answer('n', 'What you see', 'Oil on the plinth')
  await enter('Take the reading', 'Fan drive end')

  await enter('Take the reading', 'rocking or still settling')
  await textOf(panel('Reading')).toContain('Not stored yet')
  await enter('Take it again', 'Fan free end')

  await keyboard.press('Escape')
  await enter('Resume', 'Fan free end')
  await enter('Take the reading', 'Mixer drive end')
  await answer('m', 'Reason', 'Standing by')
  await hasFocus(button('Finish the walk'))
  await keyboard.press('Enter')
  await textOf(panel('Summary')).toMatch(/4 of 6 Points skipped 2 .*look at 0 Machines normal 2/)
  await textOf(panel('Skipped and noted')).toMatch(/Mixer .*Standing by Pump Oil on the plinth/)
  await hasFocus(button('Go to Review'))

  expect(listMeasurements(workspace, fan).slice(3)).toMatchObject([
    { waveforms: [{ flaw: null }, { flaw: null }] },
  ])
  expect(listCases(workspace, fan)).toEqual([])
  workspace.close()
})
