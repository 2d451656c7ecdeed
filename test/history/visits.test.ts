import fc from 'fast-check'
import { beforeEach, expect, test } from 'vitest'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { deleteImported } from '../../src-main/history/delete-measurements.ts'
import { beginImport, creditRecords, markRecords } from '../../src-main/history/imports.ts'
import { applyEdits, beginChange } from '../../src-main/history/labels.ts'
import { listMeasurements, otherReadingsOf } from '../../src-main/history/measurements.ts'
import { replaceSpeed } from '../../src-main/history/speeds.ts'
import { storeLog } from '../../src-main/history/store-log.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { measurement, START } from '../support/histories.ts'
import { logChunk, minute, overall, spectrum, velocity } from '../support/readings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { frameAlone, frameOf } from '../support/thermal.ts'

let workspace, assetId, random, assets
const newAsset = () => (assetId = ensureAsset(workspace, `pump ${assets++}`, false).id)
beforeEach(() => {
  workspace = openWorkspace(scratchFolder())
  random = createRandom(1)
  assets = 0
  newAsset()
  return workspace.close
})

const store = (one) => storeMeasurement(workspace, assetId, one)
const stored = () => listMeasurements(workspace, assetId)

/** A name such as `b12` is the sensor b at minute 12. */
const parse = (name) => ({ sensor: name[0], time: minute(Number(name.slice(1))) })
const WAYS = {
  waveform(name, facts = {}) {
    const { sensor, time } = parse(name)
    return store(
      measurement(random, { rms: { [sensor]: 1 }, length: 64, time, file: name, ...facts }),
    )
  },
  value: (name) => store(overall(parse(name).time, [velocity(name[0], 1)], { file: name })),
  spectrum(name) {
    const spectra = [spectrum(name[0], random.uniform())]
    return store(overall(parse(name).time, [], { spectra, file: name }))
  },
}
const { waveform } = WAYS
const log = (names) =>
  storeLog(
    workspace,
    assetId,
    logChunk(
      names.map((name) => parse(name).time),
      { [names[0][0]]: names.map(() => 1) },
    ),
  )

function readingsOf({ id, waveforms }) {
  const { values, spectra } = otherReadingsOf(workspace, id)
  return [...waveforms, ...values, ...spectra].sort(
    (a, b) => a.time - b.time || a.sensor.localeCompare(b.sensor),
  )
}
const nameOf = ({ sensor, time }) => `${sensor}${(time - START) / 60_000}`
const visits = () => stored().map((one) => readingsOf(one).map(nameOf).join(' '))

function label(measurementId, field, value, origin = 'import') {
  const change = beginChange(workspace, assetId, { origin, description: '' })
  applyEdits(workspace, change, [{ measurementId, field, value, origin }])
}

const ROUTE = [...'abcdefghijkl'].map((sensor, at) => `${sensor}${2 * at}`).join(' ')

test.each([
  [[ROUTE]],
  [['a0 b30', 'c61']],
  [['a0 b2 c4', 'a20 b22 c24']],
  [['b1 c2', 'a10 b11 c12', 'a20 b21 c22']],
  [['a0', 'a1', 'a2 b3', 'b5']],
])('%j form in any order, of whatever kind the readings are', (expected) => {
  const names = expected.join(' ').split(' ')
  const orders = fc.shuffledSubarray(names, { minLength: names.length })
  const ways = fc.infiniteStream(fc.constantFrom(...Object.values(WAYS)))
  fc.assert(
    fc.property(orders, ways, (order, way) => {
      newAsset()
      workspace.transaction(() => order.forEach((name) => way.next().value(name)))
      expect(visits()).toEqual(expected)
      for (const one of stored()) {
        const readings = readingsOf(one)
        expect(readings.map(({ file }) => file)).toEqual(readings.map(nameOf))
        expect(one).toMatchObject({ time: readings[0].time, file: readings[0].file })
      }
    }),
    { numRuns: 25, seed: 1 },
  )
})

test('whatever comes, nothing is lost, a visit is short, and each sensor stays in order', () => {
  const minutes = fc.uniqueArray(fc.nat(150), { minLength: 1, maxLength: 8 })
  const batches = fc.array(fc.tuple(fc.constantFrom(...'abcd'), minutes, fc.boolean()), {
    maxLength: 8,
  })
  fc.assert(
    fc.property(batches, (given) => {
      newAsset()
      const all = new Set()
      workspace.transaction(() => {
        for (const [sensor, times, isLog] of given) {
          const names = times.map((time) => sensor + time).filter((name) => !all.has(name))
          names.forEach((name) => all.add(name))
          if (isLog && names.length > 0) log(names)
          else names.forEach((name) => waveform(name))
        }
      })
      const found = stored().map((one) => ({ ...one, readings: readingsOf(one) }))
      const readings = found.flatMap((one) => one.readings)
      expect(readings.map(nameOf).sort()).toEqual([...all].sort())
      for (const { time, readings } of found) {
        expect(readings[0].time).toBe(time)
        expect(readings.at(-1).time - time).toBeLessThanOrEqual(30 * 60_000)
        expect(new Set(readings.map(({ sensor }) => sensor)).size).toBe(readings.length)
      }
      for (const own of Map.groupBy(readings, ({ sensor }) => sensor).values()) {
        expect(own).toEqual(own.toSorted((a, b) => a.time - b.time))
      }
    }),
    { numRuns: 200, seed: 1 },
  )
})

test('the rows of a log join the measurements that they are nearest to', () => {
  log(['b5', 'b65', 'b125'])
  log(['a0', 'a60', 'a200'])
  log(['c56', 'c58', 'c60', 'c62', 'c140'])
  expect(visits()).toEqual(['a0 b5', 'c56', 'c58', 'a60 c60 b65', 'c62', 'b125 c140', 'a200'])
})

test('a sensor’s velocity and acceleration are one reading, though they come apart', () => {
  WAYS.value('a0')
  store(overall(minute(1), [{ ...velocity('a', 1), unit: 'g' }]))
  expect(visits()).toEqual(['a0 a1'])
})

test('each reading keeps its speed and load, until the engineer states the speed', () => {
  const { id } = waveform('b5', { rpm: 1400, load: 2 })
  waveform('a0', { rpm: 1500 })
  const duties = () => readingsOf(stored()[0]).map(({ rpm, load }) => [rpm, load])
  expect(duties()).toEqual([
    [1500, 2],
    [1400, 2],
  ])
  replaceSpeed(workspace, id, 1450, 'engineer')
  waveform('c9', { rpm: 900 })
  expect(duties().map(([rpm]) => rpm)).toEqual([1450, 1450, 1450])
})

test.each([
  { time: null },
  { spaced: true },
  { complete: true },
  { laterPiece: true },
  { group: 'y' },
])('%o joins nothing, and nothing joins it', (facts) => {
  const x = { group: 'x' }
  waveform('a0', facts)
  waveform('b1', x)
  waveform('a100', x)
  waveform('b101', facts)
  expect(stored()).toHaveLength(4)
})

test('readings join unless their labels conflict, or the measurement is excluded', () => {
  label(waveform('a0').id, 'level', 0)
  const joins = (name, level) => waveform(name, { labels: { level } }).joined
  expect([joins('b1', 0), joins('c2', null), joins('d3', 2)]).toEqual([true, true, false])
  label(waveform('a100').id, 'excluded', 1, 'engineer')
  expect(joins('b101', null)).toBe(false)
})

test('a reading that is displaced takes its labels and group with it', () => {
  waveform('a0', { group: 'x' })
  label(waveform('b22').id, 'level', 2)
  waveform('b2')
  expect(visits()).toEqual(['a0 b2', 'b22'])
  expect(stored()[1].group).toBe('x')
  expect(workspace.sql('SELECT value FROM labels').pluck().all()).toEqual([2, 2])
})

test('a frame pairs with the visit that has a waveform near it', () => {
  const picture = (at) => frameAlone(frameOf(Float32Array.of(at, 300), 2), { time: minute(at) })
  store(picture(21))
  for (const name of ['a0', 'c20', 'b10']) waveform(name)
  expect(store(picture(25)).paired).toBe(false)
  expect(visits()).toEqual(['a0 b10 c20', ''])
})

test('undoing the first reading leaves the others their own time, file and speed', () => {
  const importId = beginImport(workspace, { assetId, source: '', createdAsset: false })
  const mark = markRecords(workspace)
  waveform('a0', { rpm: 1500, load: 7 })
  creditRecords(workspace, importId, mark)
  waveform('b5', { rpm: 1400 })
  WAYS.value('c9')
  deleteImported(workspace, assetId, importId)
  expect(visits()).toEqual(['b5 c9'])
  expect(stored()).toMatchObject([{ time: minute(5), file: 'b5', rpm: 1400, load: null }])
})
