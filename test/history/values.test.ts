import { beforeEach, expect, test } from 'vitest'
import { ensureAsset, listSensors } from '../../src-main/history/assets.ts'
import { deleteImported } from '../../src-main/history/delete-measurements.ts'
import { eraseAsset, hideAsset } from '../../src-main/history/deleted-assets.ts'
import { beginImport, creditRecords, hasAdditions } from '../../src-main/history/imports.ts'
import { markRecords } from '../../src-main/history/imports.ts'
import { listMeasurements, otherReadingsOf } from '../../src-main/history/measurements.ts'
import { loadCapture } from '../../src-main/history/replay.ts'
import { storeLog } from '../../src-main/history/store-log.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { measurement } from '../support/histories.ts'
import { logChunk, minute, overall, spectrum, velocity } from '../support/readings.ts'
import { scratchFolder } from '../support/scratch.ts'

let workspace, assetId
beforeEach(() => {
  workspace = openWorkspace(scratchFolder())
  assetId = ensureAsset(workspace, 'pump', false).id
  return workspace.close
})

const store = (one) => storeMeasurement(workspace, assetId, one)
const log = (...given) => storeLog(workspace, assetId, logChunk(...given))
const stored = () => listMeasurements(workspace, assetId)
const valuesOf = ({ id }) => otherReadingsOf(workspace, id).values
const count = (table) => workspace.sql(`SELECT count(*) FROM ${table}`).pluck().get()
const newImport = () => beginImport(workspace, { assetId, source: '', createdAsset: false })

test.each([
  ['vibration', 0.1, 'in/s', false, 'velocity', 2.54],
  ['vibration', 2, 'mm/s', true, 'velocity', Math.SQRT2],
  ['vibration', 500, 'mg', false, 'acceleration', 0.5],
  ['vibration', 98.0665, 'm/s²', true, 'impacts', 10],
  ['displacement', 2, 'mil', true, 'displacement', 50.8 / Math.SQRT2],
  ['temperature', 212, '°F', false, 'temperature', 100],
  ['temperature', -40, '°F', true, 'temperature', -40],
  ['current', 12, 'A', false, 'current', 12],
  ['sound', 3, 'Pa', false, 'rms', 3],
])('%s of %d %s (peak: %s) is stored as %s', (kind, value, unit, isPeak, indicator, expected) => {
  const found = valuesOf(store(overall(minute(0), [{ sensor: 'a', kind, unit, value, isPeak }])))
  expect(found).toMatchObject([{ indicator, value: expect.closeTo(expected, 9) }])
})

test('a waveform in °F is stored in °C', () => {
  const probe = { sensor: 'oil', kind: 'temperature', unit: '°F', rateHz: 1 }
  const waveforms = [{ ...probe, samples: Float32Array.of(32, 212) }]
  const { id } = store(overall(minute(0), [], { waveforms }))
  expect(loadCapture(workspace, id).waveforms).toMatchObject([
    { unit: '°C', samples: Float32Array.of(0, 100) },
  ])
})

test('one sensor gives a velocity, an acceleration, a spectrum and waveforms in g', () => {
  store(overall(minute(0), [velocity('a', 3), { ...velocity('a', 1), unit: 'g' }]))
  store(overall(minute(60), [], { spectra: [spectrum('a', 2)] }))
  store(measurement(createRandom(1), { rms: { a: 1 }, time: minute(120) }))
  store(overall(minute(180), [velocity('a', 4)]))
  expect(listSensors(workspace, assetId)).toMatchObject([{ name: 'a', unit: 'g' }])
  expect(stored().map((one) => valuesOf(one).map(({ unit }) => unit))).toEqual([
    ['g', 'mm/s'],
    [],
    [],
    ['mm/s'],
  ])
  expect(otherReadingsOf(workspace, stored()[1].id).spectra).toMatchObject([{ rms: 2 }])
})

test('speeds and loads describe the measurement, and are no readings', () => {
  const duty = [
    { sensor: 'shaft', kind: 'speed', unit: 'rpm', value: 1480 },
    { sensor: 'drive', kind: 'speed', unit: 'Hz', value: 50 },
    { sensor: 'duty', kind: 'load', unit: '%', value: 80 },
  ]
  store(overall(minute(0), [velocity('a', 1), ...duty], { rpm: 1500 }))
  expect(listSensors(workspace, assetId)).toHaveLength(1)
  const waveforms = duty
    .slice(1)
    .map(({ value, ...one }) => ({ ...one, rateHz: 1, samples: Float32Array.of(0, value) }))
  store(overall(minute(60), [], { waveforms }))
  expect(stored()).toMatchObject([
    { rpm: 1480, driveHz: 50, load: 80 },
    { rpm: null, driveHz: 25, load: 40 },
  ])
})

test('the same value or spectrum is stored once, and another for its place is refused', () => {
  const both = overall(minute(0), [velocity('a', 1)], { spectra: [spectrum('b', 1)] })
  expect([both, both].map((one) => store(one).duplicate)).toEqual([false, true])
  expect(store(overall(minute(60), [velocity('a', 1)])).duplicate).toBe(false)
  expect(() => store(overall(minute(0), [velocity('a', 2)]))).toThrow(/already has 1 mm\/s/)
  expect(() => store({ ...both, spectra: [spectrum('b', 1, 'g')] })).toThrow(/stored in mm\/s/)
  expect([count('overall_values'), count('spectra')]).toEqual([2, 1])
})

test.each([
  [overall(null, [velocity('a', 1)]), /need a time/],
  [overall(minute(0), [velocity('a', -9999)]), /no overall velocity/],
  [overall(minute(0), [velocity('a', 1), velocity('A', 2)]), /two values/],
  [overall(minute(0), [velocity('a', 1), { ...velocity('a', 1), unit: 'V' }]), /in V/],
])('bad values store nothing (%#)', (one, cause) => {
  expect(() => store(one)).toThrow(cause)
  expect([count('measurements'), count('sensors')]).toEqual([0, 0])
})

test('a time over a day ahead is flagged, and so is a later piece', () => {
  const ahead = (hours) => Date.now() + 3_600_000 * hours
  store(overall(ahead(12), [velocity('a', 1)], { laterPiece: true }))
  store(overall(ahead(30), [velocity('a', 1)]))
  log([ahead(20), ahead(40)], { a: [1, 1] })
  const flags = workspace.sql('SELECT future, later_piece FROM measurements ORDER BY time')
  expect(flags.raw().all().join(' ')).toBe('0,1 0,0 1,0 1,0')
})

test('a replay has the values and spectra as they were stored', () => {
  const values = [{ ...velocity('a', 9), unit: 'g', isPeak: true }]
  const one = overall(minute(0), values, { spectra: [spectrum('b', 1)], driveHz: 40 })
  expect(loadCapture(workspace, store(one).id)).toMatchObject({
    values,
    spectra: one.spectra,
    driveHz: 40,
  })
})

test('a log gives a measurement for each row with a value, in any order of rows', () => {
  const times = [120, 0, 60, 180].map(minute)
  const columns = { a: [3, 1, NaN, NaN], b: [NaN, 4, 5, NaN], c: [NaN, NaN, NaN, NaN] }
  const rpm = Float64Array.of(900, NaN, 800, 700)
  expect(log(times, columns, { rpm, load: 5 }).ids).toHaveLength(3)
  expect(
    stored().map((one) => [one.rpm, one.load, valuesOf(one).map(({ value }) => value)]),
  ).toEqual([
    [null, 5, [1, 4]],
    [800, 5, [5]],
    [900, 5, [3]],
  ])
  expect(listSensors(workspace, assetId)).toHaveLength(2)
})

test('a log that has grown adds its new rows and columns, and a changed one is refused whole', () => {
  const hours = (length) => Array.from({ length }, (_, hour) => minute(60 * hour))
  const ones = (length) => Array(length).fill(1)
  log(hours(70), { a: ones(70) })
  expect(log(hours(130), { a: ones(130) })).toMatchObject({ duplicates: 70, ids: { length: 60 } })
  log(hours(130), { a: ones(130), b: ones(130) })
  expect(() => log(hours(140), { a: ones(140).with(100, 2) })).toThrow(/already has 1 mm\/s/)
  expect(() => log([minute(-99), minute(-99)], { a: [1, 2] })).toThrow(/already has 1 mm\/s/)
  expect([count('measurements'), count('overall_values')]).toEqual([130, 260])
})

test('undoing removes an import’s values and spectra, or only those since a mark', () => {
  log([minute(0)], { kept: [1] })
  const importId = newImport()
  const start = markRecords(workspace)
  store(overall(minute(-5), [velocity('a', 1)], { spectra: [spectrum('b', 1)] }))
  creditRecords(workspace, importId, start)
  const mark = markRecords(workspace)
  log([minute(1), minute(60)], { c: [1, 2] }, { importId })
  const sensors = () => listSensors(workspace, assetId).map(({ name }) => name)

  deleteImported(workspace, assetId, importId, mark)
  expect(sensors()).toEqual(['kept', 'a', 'b'])
  deleteImported(workspace, assetId, importId)
  expect(sensors()).toEqual(['kept'])
  expect(stored()).toMatchObject([{ time: minute(0), file: 'log.csv' }])
  expect(hasAdditions(workspace, importId)).toBe(false)
})

test('removing an asset for good leaves no value or spectrum', () => {
  store(overall(minute(0), [velocity('a', 1)], { spectra: [spectrum('b', 1)] }))
  hideAsset(workspace, assetId)
  eraseAsset(workspace, assetId, () => {})
  expect(['overall_values', 'value_batches', 'spectra', 'sensors'].map(count)).toEqual([0, 0, 0, 0])
})
