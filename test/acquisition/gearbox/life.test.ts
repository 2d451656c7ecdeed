import { describe, expect, test } from 'vitest'
import { GEARBOX, simulateLife } from '../../../src-main/acquisition/gearbox/life.ts'
import { zoneWithin } from '../../../src-main/health/limits.ts'
import { indicators } from '../../../src-main/signal/indicators.ts'
import { MACHINE_CLASSES } from '../../../src-main/vocabulary.ts'

const life = (options) => [
  ...simulateLife({ count: 3, seed: 1, endTime: 1e12, intervalSeconds: 30, ...options }),
]
const bytesOf = (captures) =>
  Buffer.concat(
    captures
      .flatMap(({ waveforms, frames }) => [...waveforms, ...frames])
      .map((record) => Buffer.from((record.samples ?? record.counts).buffer)),
  )
const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1]

test('a measurement holds every sensor, and the last one falls at the end time', () => {
  const captures = life({})
  expect(captures.map(({ time }) => 1e12 - time)).toEqual([60_000, 30_000, 0])
  const { waveforms, frames } = captures[0]
  expect([...waveforms, ...frames].map(({ sensor }) => sensor)).toEqual(
    GEARBOX.sensors.map(({ name }) => name),
  )
  for (const { rateHz, samples } of waveforms) {
    expect([rateHz, samples.length]).toEqual([20_480, 20_480])
  }
  expect(frames[0].counts).toHaveLength(160 * 120)
})

test('the seed decides every sample, and the end time none', () => {
  expect(bytesOf(life({ endTime: 1.23e12 })).equals(bytesOf(life({})))).toBe(true)
  expect(bytesOf(life({ seed: 2 })).equals(bytesOf(life({})))).toBe(false)
})

test('two lives drawn in turn do not disturb each other', () => {
  const options = { count: 3, endTime: 0, intervalSeconds: 30 }
  const other = simulateLife({ ...options, seed: 2 })
  const interleaved = Array.from(simulateLife({ ...options, seed: 1 }), (capture) => {
    other.next()
    return capture
  })
  expect(bytesOf(interleaved).equals(bytesOf(life({})))).toBe(true)
})

describe.each([1, 2, 3])('the life of seed %i', (seed) => {
  const measured = life({ count: 100, seed, intervalSeconds: 3600 }).map(({ rpm, waveforms }) => ({
    rpm,
    sensors: waveforms.map(indicators),
  }))
  const input = measured.filter(({ rpm }) => rpm > 0).map(({ sensors }) => sensors[0])
  const healthyRms = median(input.slice(10, 50).map(({ rms }) => rms))
  const rises = input.map(({ rms }) => rms / healthyRms)

  test('runs in, stays level, and then rises to about 2, 4 and 9 times its RMS', () => {
    const stage = (low, high) => rises.filter((rise) => rise >= low && rise < high)
    expect(rises[0]).toBeGreaterThan(1.05)
    expect(Math.max(...rises.slice(0, 55))).toBeLessThan(1.4)
    expect(median(stage(1.5, 3))).toBeCloseTo(2, 0)
    expect(median(stage(3, 6))).toBeCloseTo(4, 0)
    expect(median(stage(6, 20))).toBeGreaterThan(8)
    expect(median(stage(6, 20))).toBeLessThan(10)
    expect(Math.min(...rises.slice(-12))).toBeGreaterThan(6)
  })

  test('goes from zone A or B to zone C or D', () => {
    const zones = input.map(({ velocityRms }) =>
      zoneWithin(MACHINE_CLASSES[GEARBOX.machineClass].limits, velocityRms),
    )
    expect(zones.join('')).toMatch(/^[AB]{55}.*[CD]{12}$/)
  })

  test('no sensor is ever flat, clipped or settling', () => {
    expect(measured.flatMap(({ sensors }) => sensors).filter(({ flaw }) => flaw)).toEqual([])
  })

  test('at a stop the accelerometers fall to their floor, and the plant is still heard', () => {
    const stops = measured.filter(({ rpm }) => rpm === 0)
    expect(stops).toHaveLength(2)
    for (const { sensors } of stops) {
      expect(Math.max(...sensors.slice(0, 4).map(({ rms }) => rms))).toBeLessThan(healthyRms / 50)
      expect(sensors[4].rms).toBeGreaterThan(0.02)
    }
  })
})
