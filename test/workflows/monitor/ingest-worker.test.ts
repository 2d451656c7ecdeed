import { expect, onTestFinished, test } from 'vitest'
import { acknowledgeAlarm, alarmsBetween, openAlarms } from '../../../src-main/history/alarms.ts'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { keptWaveformIds } from '../../../src-main/history/kept-waveforms.ts'
import { listMeasurements } from '../../../src-main/history/measurements.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { DEFAULT_MONITORING } from '../../../src-main/vocabulary.ts'
import { gradeAsset } from '../../../src-main/workflows/health/grade-asset.ts'
import { createIngestWorker } from '../../../src-main/workflows/monitor/ingest-worker.ts'
import { saveMonitoring } from '../../../src-main/workflows/monitor/set-up.ts'
import { thinAll } from '../../../src-main/workflows/monitor/thin.ts'
import { fourStages, measurement, steady, storeHistory } from '../../support/histories.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { openService } from '../../support/service.ts'
import { frameOf, pumpScene } from '../../support/thermal.ts'

const HOUR = 3_600_000

function monitored({ everyMs = 30_000, folder = scratchFolder() } = {}) {
  const workspace = openWorkspace(folder)
  onTestFinished(() => workspace.close())
  const { id: assetId } = ensureAsset(workspace, 'pump', false)
  const random = createRandom(1)
  let time = HOUR * Math.floor(Date.now() / HOUR - 240)
  let ingest = createIngestWorker(workspace, assetId)

  function store(value, more) {
    const rms = typeof value === 'number' ? { drive: value, fan: value } : value
    const capture = measurement(random, { rms, time, ...more })
    time += everyMs
    return ingest.store({ capture, file: null, origin: 'stream' })
  }

  /** Gives the last one's examination. */
  async function record(values, more) {
    let last
    for (const value of values) last = await ingest.examine({ id: store(value, more).id })
    return last.examination
  }

  return {
    ...{ workspace, assetId, store, record },
    examine: (id) => ingest.examine({ id }),
    restart: () => (ingest = createIngestWorker(workspace, assetId)),
    active: () =>
      openAlarms(workspace, assetId)
        .filter(({ endedAt }) => endedAt === null)
        .map(({ kind, subject, severity }) => `${kind}${subject && ` ${subject}`} ${severity}`)
        .sort(),
  }
}

const times = (count, value) => Array(count).fill(value)

test('one odd reading raises nothing; a lasting rise does, and clears only well below its limit', async () => {
  const { record, active, restart, workspace, assetId } = monitored()
  expect((await record(times(3, 1))).level).toBeNull()
  await record(times(2, 1))
  expect(await record([1, 9, 1, 1])).toMatchObject({ level: 0, basis: 'baseline' })
  await record([2.1, 2.1])
  expect(active()).toEqual([])
  restart()
  expect((await record([2.1])).change).toBeCloseTo(2.1, 2)
  expect(active()).toEqual(['level 1'])

  // Just under the limit, which is 1.5.
  await record(times(5, 1.45))
  expect(active()).toEqual(['level 1'])
  await record(times(3, 1))
  expect(active()).toEqual([])
  expect(openAlarms(workspace, assetId).map(({ ending }) => ending)).toEqual(['cleared'])
})

test('an acknowledgement keeps who, when and why, and does not cover what gets worse', async () => {
  const { record, workspace, assetId } = monitored()
  await record([...times(6, 1), ...times(3, 1.7)])
  const [{ id }] = openAlarms(workspace, assetId)
  const before = Date.now()
  const { acknowledged } = acknowledgeAlarm(workspace, id, { by: 'shift A', why: 'greased' })
  expect(acknowledged).toMatchObject({ by: 'shift A', why: 'greased' })
  expect(acknowledged.at).toBeGreaterThanOrEqual(before)
  expect(() => acknowledgeAlarm(workspace, id, { by: 'B', why: 'again' })).toThrow(/already/)

  await record(times(3, 9))
  const levels = alarmsBetween(workspace, assetId).filter(({ kind }) => kind === 'level')
  expect(levels).toMatchObject([
    { severity: 3, acknowledged: null, endedAt: null },
    { severity: 1, acknowledged, ending: 'worsened' },
  ])
})

test('a stop neither raises nor clears, and nor does the loss of the loud sensor clear', async () => {
  const { record, active } = monitored()
  await record(times(6, 1))
  expect(await record(times(4, 0.01))).toMatchObject({ stopped: true, level: null })
  expect(active()).toEqual([])
  await record(times(3, { drive: 9, fan: 1 }))
  await record(times(4, 0.01))
  expect(active()).toEqual(['level 3'])
  expect((await record([0.2])).level).toBe(3)
  expect((await record(times(4, { drive: 0, fan: 1 }))).level).toBe(3)
  expect(active()).toEqual(['level 3', 'sensor drive 1'])
})

test('a machine that stood for the first night is not a fault when it starts', async () => {
  const { record, store, active } = monitored()
  for (let count = 0; count < 150; count++) store(0.002)
  expect(await record(times(12, 1))).toMatchObject({ stopped: false, level: 0 })
  expect(active()).toEqual([])
})

test('the ISO zone raises its own alarm, which can be turned off', async () => {
  const { record, active, workspace, assetId } = monitored()
  updateAsset(workspace, assetId, { machineClass: 'small' })
  const found = await record(times(3, 1), { length: 12_000, rateHz: 4000, toneHz: 50 })
  expect(found).toMatchObject({ zone: 'D', level: 3, basis: 'zone' })
  expect(active()).toEqual(['zone 3'])
  saveMonitoring(workspace, assetId, { limits: { ...DEFAULT_MONITORING.limits, off: ['zone'] } })
  await record([1])
  expect(active()).toEqual([])
})

test('a fault that flickers is still raised', async () => {
  const { record, active } = monitored()
  await record([...times(6, 1), 3.5, 3.5, 1, 3.5])
  expect(active()).toEqual([])
  await record([3.5])
  expect(active()).toEqual(['level 2'])
})

test('a full disk stores no part of a measurement, and storing goes on once there is room', () => {
  const { store, workspace, assetId } = monitored()
  store(1)
  workspace.sql('PRAGMA max_page_count = 1').get()
  expect(store(1, { length: 50_000 }).trouble.cause).toBe('disk-full')
  expect(listMeasurements(workspace, assetId)).toHaveLength(1)
  workspace.sql('PRAGMA max_page_count = 1000000').get()
  expect(store(1, { length: 50_000 }).id).toBe(2)
})

test('thinning keeps indicators, labelled and recent measurements, and one an hour', async () => {
  const { store, workspace, assetId } = monitored({ everyMs: HOUR / 4 })
  const ids = [...times(8, 1).map((rms) => store(rms)), store(1, { time: Date.now() })]
  workspace.sql("INSERT INTO labels VALUES (?, 'level', 'engineer', 1)").run(ids[2].id)
  const before = listMeasurements(workspace, assetId)
  const thinning = { afterDays: 5, keepEveryHours: 1 }
  expect(await thinAll({ workspace, progress() {} }, { assetId, thinning })).toEqual({ thinned: 5 })
  const kept = ids.map(({ id }) => keptWaveformIds(workspace, id).length)
  expect(kept).toEqual([2, 0, 2, 0, 2, 0, 0, 0, 2])
  expect(listMeasurements(workspace, assetId)).toEqual(before)
})

test('a bearing that warms over its baseline raises a temperature alarm', async () => {
  const { record, active } = monitored({ everyMs: 3 * HOUR })
  const warmed = (bearing, seed) =>
    record([1], { frames: [frameOf(pumpScene({ extraK: { bearing }, seed }))] })
  for (let seed = 1; seed <= 3; seed++) await warmed(0, seed)
  for (let seed = 4; seed <= 5; seed++) await warmed(25, seed)
  expect(active()).toEqual([])
  expect((await warmed(25, 6)).temperatureRiseK).toBeCloseTo(25, 0)
  expect(active()).toEqual(['temperature 2'])
})

test('a model is used as soon as it is trained, and a repair is judged against the healthy baseline', async () => {
  const { api, close, workspaceFolder } = openService()
  const { assetId } = storeHistory(workspaceFolder, fourStages(), { name: 'pump' })
  const { record } = monitored({ folder: workspaceFolder })
  const reading = (rms) => ({ drive: rms, fan: 0.8 * rms })
  await api.labels.cluster({ assetId })
  expect(await record(times(3, reading(1.8)))).toMatchObject({ level: 2, basis: 'baseline' })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const found = await record(times(2, reading(4)))
  expect(found).toMatchObject({ level: 3, basis: 'model' })
  const [stored] = await api.assessments.page({ assetId, measurementIds: [found.measurementId] })
  expect(stored.level).toBe(3)

  expect((await api.monitoring.status({ assetId })).examination).toEqual(found)
  await api.plant.saveEvent({ assetId, kind: 'repair', time: found.time + 1000 })
  expect((await api.monitoring.status({ assetId })).examination).toBeNull()
  await close()
  expect((await record(times(8, reading(0.9)))).change).toBeCloseTo(0.9 / 0.5, 1)
})

test('a model that misses a rise does not hide it, as in the verdict', async () => {
  const { api, close, workspaceFolder } = openService()
  const specs = [steady(20, 1), steady(20, 1, { toneHz: 900 })].flat()
  const { assetId, ids } = storeHistory(workspaceFolder, specs, { name: 'pump' })
  for (const value of [0, 1]) {
    const measurementIds = ids.slice(20 * value, 20 * value + 20)
    await api.labels.correct({ assetId, measurementIds, correction: { field: 'level', value } })
  }
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const { record, active } = monitored({ folder: workspaceFolder })
  const { level, basis } = await record(times(3, { drive: 3.5, fan: 2.8 }))
  expect({ level, basis }).toEqual({ level: 2, basis: 'baseline' })
  expect(active()).toContain('level 2')
  expect((await api.assets.get({ assetId })).verdict.level).toBe(2)
  await close()
})

test('staying like first measurements that are labelled as damaged is not normal', async () => {
  const { record, workspace } = monitored()
  const { measurementId } = await record([1])
  expect((await record(times(6, 1))).level).toBe(0)
  workspace.sql("INSERT INTO labels VALUES (?, 'level', 'engineer', 2)").run(measurementId)
  expect(await record([1])).toMatchObject({ level: 2, basis: 'label' })
  expect((await record([9, 9])).level).toBe(3)
})

test('normal with a dead sensor says what it may miss', async () => {
  const { record } = monitored()
  const dead = { drive: 0, fan: 1 }
  expect((await record([...times(6, 1), dead])).faultySensors).toMatchObject([{ sensor: 'drive' }])
  const { level, notes } = await record([dead])
  expect(level).toBe(0)
  expect(notes).toContainEqual(expect.stringMatching(/drive.*damage there would be missed/))
})

test('of daily readings one raises an alarm, and a second makes it a fault', async () => {
  const daily = monitored({ everyMs: 24 * HOUR })
  await daily.record([...times(6, 1), 9])
  expect(daily.active()).toEqual(['level 2'])
  await daily.record([9])
  expect(daily.active()).toEqual(['level 3'])
})

test('the first reading after a break in a recording raises no alarm by itself', async () => {
  const paused = monitored()
  await paused.record(times(6, 1))
  await paused.record([9], { time: Date.now() })
  expect(paused.active()).toEqual([])
})

test('an alarm is told once, also where a screen grades the measurement first', async () => {
  const { record, store, examine, active, workspace, assetId } = monitored()
  await record([...times(6, 1), 9, 9])
  expect(active()).toEqual([])
  const { id } = store(9)
  gradeAsset(workspace, assetId)
  expect(active()).toHaveLength(1)
  expect((await examine(id)).alarms).toMatchObject([{ severity: 3, endedAt: null }])
  expect((await examine(store(9).id)).alarms).toEqual([])
})

test('Live says that a machine is stopped, though it has never been seen running', async () => {
  const { api, close, workspaceFolder } = openService()
  onTestFinished(close)
  const { record, assetId } = monitored({ folder: workspaceFolder })
  await record([0.01], { rpm: 0 })
  expect((await api.monitoring.status({ assetId })).examination).toMatchObject({ stopped: true })
})
