import { expect, test } from 'vitest'
import { simulateMachine, simulateVisit } from '../../src-main/acquisition/plant/route.ts'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { endAlarm, raiseAlarm } from '../../src-main/history/alarms.ts'
import { saveGaps } from '../../src-main/history/gaps.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { shortDay } from '../../src-main/reports/wording.ts'
import { range } from '../../src-main/signal/statistics.ts'
import { exportTable } from '../../src-main/workflows/export/export-table.ts'
import { plantOverview } from '../../src-main/workflows/plant/overview.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { daily, noon, reporter } from './read.ts'

const UNSTATED = { spaced: false, file: null, group: null, rpm: null, load: null }

function store(workspace, name, captures, settings = {}) {
  const { id } = ensureAsset(workspace, name, false)
  updateAsset(workspace, id, settings)
  for (const capture of captures) {
    storeMeasurement(workspace, id, { ...UNSTATED, waveforms: [], frames: [], ...capture })
  }
  return id
}

const logOf = (channel, values) =>
  values.map((value, at) => ({ time: noon(at), values: [{ ...channel, value }] }))

/** Steady with a little scatter, and then as given. */
const thenTo = (usual, ...last) => [...range(12).map((at) => usual + 0.02 * (at % 3)), ...last]

/** The sensor "fan" is flat for the last five days. */
const withDeadFan = () =>
  daily(
    steady(20, 0.5),
    steady(5, 0.5).map(({ rms }) => ({ rms: { ...rms, fan: 0 } })),
  )

test('a route’s report leads with the worst of twelve sensors, and lists them all', async () => {
  const { workspace, asset } = reporter()
  const machine = simulateMachine({ seed: 1, index: 1, fault: 'outer-race' })
  const captures = range(12).flatMap((visit) => simulateVisit(machine, visit))
  const { rpm, machineClass } = machine
  const assetId = store(workspace, 'Pump', captures, { rpm, machineClass })
  const { pages, all, sensor } = await asset({ assetId })
  expect(machine.defect.sensors).toContain(sensor)
  expect(pages[0]).toMatch(
    new RegExp(`Worst at ${sensor}.*Case No. 1.*Velocity at ${sensor} Measured Baseline`),
  )
  expect(machine.points).toHaveLength(12)
  for (const point of machine.points) {
    expect(pages[1]).toMatch(
      new RegExp(`${point.sensor} \\d+ \\w+ 2024 \\w+ [\\d.]+ mm/s (\\w+ )?baseline [\\d.]+`),
    )
  }
  expect(all).toMatch(new RegExp(`Spectrum of velocity at ${sensor} Latest, .{10,20} Baseline, `))
})

test('overall values alone give a table and a trend, and no empty section', async () => {
  const { workspace, asset } = reporter()
  const channel = { sensor: 'motor', kind: 'vibration', unit: 'mm/s' }
  const log = logOf(channel, thenTo(1, 3, 5, 6))
  const assetId = store(workspace, 'Fan', log, { machineClass: 'medium-rigid' })
  const { pages, all } = await asset({ assetId })
  expect(pages[0]).toMatch(/Fault.*Worst at motor.*Velocity at motor.*Fault 4.5/)
  expect(pages[1]).toMatch(/Fault 6 mm\/s Fault baseline 1.0\d [\d.]+\/[\d.]+\/4.5/)
  expect(pages).toHaveLength(2)
  expect(all).not.toMatch(/Spectra|Trends|Thermogram|can be trusted/)
})

test('a probe alone gives its temperature’s trend', async () => {
  const { workspace, asset } = reporter()
  const channel = { sensor: 'bearing', kind: 'temperature', unit: '°C' }
  const assetId = store(workspace, 'Kiln', logOf(channel, thenTo(50, 120, 130, 130)))
  const { pages, all } = await asset({ assetId })
  expect(pages[0]).toMatch(/Fault.*Running hot at bearing.*Temperature \(°C\)/)
  expect(all).toContain('130 °C Fault baseline 50')
  expect(all).not.toMatch(/Spectra|ISO|mm\/s/)
})

test('imported spectra alone are trended and drawn', async () => {
  const { workspace, asset } = reporter()
  const lines = { sensor: 'motor', kind: 'vibration', unit: 'mm/s', firstHz: 0, stepHz: 1.25 }
  const captures = thenTo(1, 5, 6).map((height, at) => {
    const amplitudes = Float32Array.from(range(800), (line) => (line === 20 ? height : 0.01))
    return { time: noon(at), spectra: [{ ...lines, noiseBandwidth: 1, amplitudes }] }
  })
  const assetId = store(workspace, 'Fan', captures, { machineClass: 'medium-rigid', rpm: 1500 })
  const { pages, all } = await asset({ assetId })
  expect(pages[0]).toMatch(/Fault.*Velocity at motor/)
  expect(all).toMatch(/Spectrum of velocity at motor.*As the instrument took it.*Shaft 25 Hz/)
})

function withBrokenSource({ folder, workspace }, name) {
  const { assetId } = storeHistory(folder, daily(steady(20, 0.5)), { name })
  const gap = { source: 'Gateway', cause: 'closed', reason: 'It does not answer.', remedy: '' }
  saveGaps(workspace, assetId, [{ ...gap, since: noon(20), until: null }])
  return assetId
}

test('page one never gives a plain Normal to a machine that is not watched', async () => {
  const made = reporter()
  const dead = await made.asset(storeHistory(made.folder, withDeadFan()))
  expect(dead.pages[0]).toMatch(
    /Normal.*with a failed sensor.*Check the sensor.*Case No. 1.*“fan” gives no signal \(case 1\)/,
  )
  expect(dead.all).toMatch(/fan 20 Mar 2026 It gives no signal Failed/)

  const silent = await made.asset({ assetId: withBrokenSource(made, 'Silent') })
  expect(silent.pages[0]).toMatch(/Action Find out why no readings arrive.*Gateway: It does not/)
  expect(silent.pages[0]).not.toContain('No action')
})

test('the plant’s report agrees with the overview', async () => {
  const made = reporter()
  const { folder, workspace } = made
  storeHistory(folder, daily(steady(21, 0.5)), { name: 'Sound', area: 'Mill' })
  storeHistory(folder, withDeadFan(), { name: 'Deaf', area: 'Yard' })
  storeHistory(folder, daily(steady(20, 0.5), steady(3, 4)), { name: 'Loud', area: 'Mill' })
  withBrokenSource(made, 'Silent')
  const { assets, pages } = await made.plant()
  const overview = plantOverview(workspace)
  expect(overview.map(({ name }) => name)).toEqual(['Loud', 'Deaf', 'Silent', 'Sound'])
  expect(assets).toMatchObject(overview.map(({ name, verdict: { level } }) => ({ name, level })))
  expect(pages[0]).toMatch(
    /3 of 4 assets need work.*Failed sensor: 1 .*Source down: 1 .*With alarms: 2 .*Loud.*Deaf.*no signal.*Silent.*does not answer/,
  )
  const rows = overview.map(({ name, area, lastMeasured, alarms }) =>
    [name, area, shortDay(lastMeasured), alarms.open ? `${alarms.open} open` : '–']
      .filter(Boolean)
      .join(' '),
  )
  expect(pages[1]).toMatch(new RegExp(rows.join('.*')))
})

test('a stopped machine’s date and alarms are the overview’s, now and then', async () => {
  const { folder, workspace, plant, asset } = reporter()
  const life = daily(steady(20, 0.5), steady(3, 4), steady(5, 0.01, { rpm: 0 }))
  const { assetId } = storeHistory(folder, life)
  const alarm = { assetId, kind: 'zone', subject: 'x', severity: 1, message: 'Loud.' }
  const unseen = { ...alarm, caseNumber: null, measurementId: null, raisedAt: noon(2) }
  endAlarm(workspace, raiseAlarm(workspace, unseen).id, noon(3), 'cleared')
  const reports = [await plant(), await plant({ to: '2026-03-30' })]
  const [{ lastMeasured, alarms }] = plantOverview(workspace)
  expect([lastMeasured, alarms.open]).toEqual([noon(27), 2])
  for (const { all } of reports)
    expect(all).toMatch(/With alarms: 1 asset.*28 Mar 2026, stopped 2 open/)
  expect((await asset({ assetId })).pages[0]).toMatch(
    /Measured 23 March 2026.*last measured 28 March 2026, stopped.*still active.*cleared 4 March/,
  )
})

test('no report or table names a folder', async () => {
  const { folder, workspace, context, plant, asset } = reporter()
  const file = '/home/ann/Secret, site/drive.wav'
  const { assetId } = storeHistory(folder, daily(steady(20, 0.5, { file })))
  const gap = { source: 'Watched folder C:\\Secret site\\inbox', cause: 'skipped', remedy: '' }
  saveGaps(workspace, assetId, [
    { ...gap, reason: `${file}: it is empty.`, since: noon(20), until: null },
  ])
  const [own, whole] = [await asset({ assetId }), await plant()]
  for (const text of [own.all, whole.all, exportTable(context, { assetId }).csv]) {
    expect(text).toContain('drive.wav')
    expect(text).not.toMatch(/home|Secret|site/)
  }
})
