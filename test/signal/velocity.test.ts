import fc from 'fast-check'
import { expect, test } from 'vitest'
import { velocities } from '../../src-main/signal/velocity.ts'
import { anyPhase, between, RATE_HZ, sampled, sine } from './signals.ts'

function measure(valueAt, { unit = 'g', seconds = 1, rateHz = RATE_HZ } = {}) {
  const samples = sampled(valueAt, { seconds, rateHz })
  return velocities({ sensor: 'drive', kind: 'vibration', unit, rateHz, samples })
}

/** A sine of acceleration, in g, whose velocity is 1 mm/s RMS. */
const unitVelocity = (hz, phase = 0) => sine(hz, (2 * Math.PI * hz * Math.SQRT2) / 9806.65, phase)

test.each([
  ['g', 0.1],
  ['m/s²', 0.980665],
  ['mm/s', 3.1216],
  ['in/s', 0.1229],
])('a 50 Hz sine of 0.1 g peak, given in %s, is 2.207 mm/s', (unit, amplitude) => {
  expect(measure(sine(50, amplitude), { unit }).velocityRms).toBeCloseTo(2.207, 2)
})

test('any line from 12 to 990 Hz in a 1 s record reads within 1%', () => {
  fc.assert(
    fc.property(fc.oneof(between(12, 25), between(25, 990)), anyPhase, (hz, phase) => {
      expect(Math.abs(measure(unitVelocity(hz, phase)).velocityRms - 1)).toBeLessThan(0.01)
    }),
  )
})

test('a line on or near an edge of the band counts whole, however long the record', () => {
  const nearEdge = fc.oneof(fc.constantFrom(10, 1000), between(9, 16), between(995, 1000))
  fc.assert(
    fc.property(nearEdge, anyPhase, between(0.4, 6), (hz, phase, seconds) => {
      const { velocityRms } = measure(unitVelocity(hz, phase), { seconds, rateHz: 2560 })
      expect(Math.abs(velocityRms - 1)).toBeLessThan(seconds < 1 ? 0.05 : 0.01)
    }),
    { numRuns: 300 },
  )
  expect(measure(unitVelocity(2), { seconds: 4 }).slowVelocityRms).toBeCloseTo(1, 1)
  expect(measure(unitVelocity(8), { seconds: 2 }).velocityRms).toBeLessThan(0.02)
})

test('an offset, a ramp or a slow swell changes nothing', () => {
  for (const drift of [() => 10, (time) => 2 * time, sine(0.3, 0.2, 1)]) {
    const drifting = (time) => drift(time) + unitVelocity(25)(time)
    expect(measure(drifting).velocityRms).toBeCloseTo(1, 2)
  }
  const ramped = measure((time) => 1 + time + unitVelocity(8)(time), { seconds: 4 })
  expect(ramped.slowVelocityRms).toBeCloseTo(1, 2)
})

test('each band leaves out what lies beyond it', () => {
  const lines = [unitVelocity(5), unitVelocity(100), unitVelocity(1200)]
  const result = measure((time) => lines[0](time) + lines[1](time) + lines[2](time), {
    seconds: 11,
    rateHz: 5000,
  })
  expect(result.velocityRms).toBeCloseTo(1, 2)
  expect(result.slowVelocityRms).toBeCloseTo(Math.SQRT2, 2)
})

test('there is no velocity without a fitting unit, length and rate', () => {
  const none = { velocityRms: null, slowVelocityRms: null }
  for (const lack of [{ unit: 'unknown' }, { unit: 'V' }, { seconds: 0.1 }, { rateHz: 1000 }]) {
    expect(measure(sine(50), lack)).toEqual(none)
  }
  expect(measure(sine(50)).slowVelocityRms).toBeNull()
  expect(measure(unitVelocity(50), { rateHz: 2000 }).velocityRms).toBeCloseTo(1, 2)
})
