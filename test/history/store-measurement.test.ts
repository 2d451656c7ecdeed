import fc from 'fast-check'
import { beforeEach, expect, test } from 'vitest'
import { ensureAsset, listSensors } from '../../src-main/history/assets.ts'
import { listMeasurements, loadWaveform } from '../../src-main/history/measurements.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { measurement } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'

let workspace, assetId
beforeEach(() => {
  workspace = openWorkspace(scratchFolder())
  assetId = ensureAsset(workspace, 'pump', false).id
  return workspace.close
})

const made = (seed, spec = {}) => measurement(createRandom(seed), { rms: { a: 1, b: 2 }, ...spec })
const store = (one) => storeMeasurement(workspace, assetId, one)
const stored = () => listMeasurements(workspace, assetId)
const changed = (one, change) => ({
  ...one,
  waveforms: one.waveforms.map((waveform) => ({ ...waveform, ...change(waveform) })),
})

test('samples come back bit for bit, with their indicators', () => {
  const one = made(1)
  store(one)
  const [{ waveforms }] = stored()
  expect(waveforms.map(({ id }) => loadWaveform(workspace, id))).toEqual(one.waveforms)
  expect(waveforms[1].rms).toBeCloseTo(2, 5)
})

test('a measurement is stored whole or not at all', () => {
  const frames = [{ sensor: 'camera', width: null, height: 1, counts: new Uint16Array(1) }]
  expect(() => store({ ...made(1), frames })).toThrow()
  expect(stored()).toEqual([])
  expect(listSensors(workspace, assetId)).toEqual([])
})

test('any order of repeats stores each measurement once', () => {
  let round = 0
  fc.assert(
    fc.property(fc.array(fc.nat(6), { maxLength: 12 }), (seeds) => {
      assetId = ensureAsset(workspace, `round ${round++}`, false).id
      const fresh = seeds
        .map((seed, at) => store(made(seed, { file: `${at}` })))
        .filter((one) => !one.duplicate)
      expect(fresh).toHaveLength(new Set(seeds).size)
      expect(stored()).toHaveLength(fresh.length)
    }),
    { numRuns: 20 },
  )
})

test('a repeat under other sensor names is still a repeat, and leaves no sensor behind', () => {
  store(made(1))
  expect(store(changed(made(1), ({ sensor }) => ({ sensor: `${sensor}2` }))).duplicate).toBe(true)
  expect(listSensors(workspace, assetId).map(({ name }) => name)).toEqual(['a', 'b'])
})

test('a further channel of a stored file joins its measurement', () => {
  store({ ...made(1), waveforms: made(1).waveforms.slice(0, 1) })
  expect(store(made(1)).duplicate).toBe(false)
  expect(stored().map(({ waveforms }) => waveforms.length)).toEqual([2])
})

test('the same samples with another rate or unit are a conflict, not a repeat', () => {
  store(made(1))
  expect(() => store(changed(made(1), () => ({ rateHz: 48_000 })))).toThrow(/12000 Hz.*48000 Hz/)
  expect(() => store(changed(made(1), () => ({ unit: 'm/s²' })))).toThrow(/another unit/)
})

test('dead records at different times are different measurements', () => {
  const dead = (time) => made(1, { rms: { a: 0 }, time })
  expect([1, 2, 2].map((time) => store(dead(time)).duplicate)).toEqual([false, false, true])
})

test('a sensor keeps its unit: m/s² is converted to g, and volts are refused', () => {
  store(made(1))
  store(made(2, { rms: { A: 9.80665 }, unit: 'm/s²' }))
  expect(stored()[1].waveforms).toMatchObject([{ sensor: 'a', rms: expect.closeTo(1, 5) }])
  expect(() => store(made(3, { unit: 'V' }))).toThrow(/"a" measures vibration in g/)
})

test('measurements come in time order, and undated ones after what was stored before them', () => {
  const times = [null, 30, null, 10]
  times.forEach((time, at) => store(made(at, { time, file: `${at}` })))
  expect(stored().map(({ file }) => file)).toEqual(['0', '3', '1', '2'])
})
