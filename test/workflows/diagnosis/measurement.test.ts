import { expect, onTestFinished, test } from 'vitest'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { deleteMeasurements } from '../../../src-main/history/delete-measurements.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { FAULTS } from '../../../src-main/vocabulary.ts'
import { diagnoseMeasurement } from '../../../src-main/workflows/diagnosis/measurement.ts'
import { ensureSimulatedAsset } from '../../../src-main/workflows/set-up/simulated-asset.ts'
import { diagnoseRecordings } from '../../eval/diagnosis.ts'
import { rigCase } from '../../support/fault-cases.ts'
import { START } from '../../support/histories.ts'
import { testService } from '../../support/machines.ts'
import { NEEDS_DATA, noPublicData } from '../../support/public-data.ts'
import { ORDERS_6205, sketch } from '../../support/textbook-signals.ts'

function plant() {
  const { api, workspaceFolder } = testService()
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)
  const unstated = { time: null, spaced: false, file: null, rpm: null, load: null, group: null }
  const store = (assetId, facts) =>
    storeMeasurement(workspace, assetId, { ...unstated, frames: [], ...facts }).id
  const named = (id) =>
    diagnoseMeasurement(workspace, id).sensors[0].findings.map(({ fault }) => fault)
  return { api, workspace, store, named }
}

test('each fault of the simulated gearbox is named, and none on a sound one', () => {
  const { workspace, store, named } = plant()
  const gearbox = ensureSimulatedAsset(workspace, 'gearbox')
  FAULTS.forEach((fault, seed) => {
    expect(named(store(gearbox.id, rigCase(fault, seed)))[0]).toBe(fault)
  })
  const { sensors } = diagnoseMeasurement(workspace, store(gearbox.id, rigCase(null, 1)))
  expect(sensors.map(({ findings }) => findings)).toEqual(Array(6).fill([]))
})

test('findings are kept, follow the set-up, and go with their measurement', async () => {
  const { api, workspace, store, named } = plant()
  const { id: assetId } = ensureAsset(workspace, 'pump', false)
  const id = store(assetId, { waveforms: [sketch().blows(ORDERS_6205.bpfo, 5).waveform] })
  expect(named(id)).toEqual([])

  updateAsset(workspace, assetId, { rpm: 1770, faultOrders: ORDERS_6205 })
  expect(diagnoseMeasurement(workspace, id, true)).toBeNull()
  const found = await api.diagnosis.measurement({ measurementId: id })
  expect(found.sensors).toMatchObject([{ sensor: 'drive', findings: [{ fault: 'outer-race' }] }])
  await api.health.update()
  expect(diagnoseMeasurement(workspace, id, true)).toEqual(found)

  updateAsset(workspace, assetId, { rpm: 1500 })
  expect(named(id)).toEqual([])
  deleteMeasurements(workspace, assetId, [id])
  expect(workspace.sql('SELECT * FROM waveform_findings').all()).toEqual([])
  await expect(api.diagnosis.latest({ assetId })).rejects.toThrow(/no waveform/)
})

test.each([true, false])(
  'labelling gives a baseline to compare with (dated: %s)',
  async (dated) => {
    const { api, workspace, store, named } = plant()
    const { id: assetId } = ensureAsset(workspace, 'fan', false)
    updateAsset(workspace, assetId, { rpm: 1770, machineClass: 'medium-rigid' })
    const ids = [...Array(30).fill(0.4), 2].map((mmPerS, seed) => {
      const { waveform } = sketch({ seconds: 0.5, noise: 0.1, seed }).velocities({ 1: mmPerS })
      return store(assetId, { time: dated ? START + 60_000 * seed : null, waveforms: [waveform] })
    })
    expect(named(ids.at(-1))).toEqual([])

    await api.labels.cluster({ assetId })
    const { measurementId, channels } = await api.diagnosis.latest({ assetId })
    expect(measurementId).toBe(ids.at(-1))
    expect(channels).toMatchObject([{ zone: 'B', findings: [{ fault: 'unbalance' }] }])
    expect(channels[0].findings[0].evidence.summary).toMatch(/grown (4\.\d|5|5\.\d) times/)
  },
)

test.skipIf(noPublicData)(
  `public recordings are named rightly or not at all${NEEDS_DATA}`,
  async () => {
    const results = await diagnoseRecordings(testService().api)
    const right = results.filter(({ truth, named }) => named[0] === truth)
    expect(right.filter(({ diagnosable }) => diagnosable).length).toBeGreaterThanOrEqual(22)
    expect(right.length).toBeGreaterThanOrEqual(0.65 * 49)
    expect(results.filter((one) => one.named.length > 0 && !right.includes(one))).toEqual([])
  },
)
