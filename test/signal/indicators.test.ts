import { expect, test } from 'vitest'
import { indicators } from '../../src-main/signal/indicators.ts'
import { RATE_HZ, sampled, sine } from './signals.ts'

const of = (kind, unit, valueAt) =>
  indicators({ sensor: 'probe', kind, unit, rateHz: RATE_HZ, samples: sampled(valueAt) })

test('an accelerometer under gravity gets every indicator', () => {
  expect(of('vibration', 'g', (time) => 1 + sine(50, 0.1)(time))).toEqual({
    mean: expect.closeTo(1, 4),
    rms: expect.closeTo(0.0707, 4),
    peak: expect.closeTo(0.1, 4),
    kurtosis: expect.closeTo(1.5, 4),
    velocityRms: expect.closeTo(2.207, 2),
    slowVelocityRms: null,
    flaw: null,
  })
})

test('a constant is a flaw in vibration and sound, but not in temperature or speed', () => {
  expect(of('vibration', 'g', () => 1).flaw).toBe('flat')
  expect(of('sound', 'Pa', () => 0).flaw).toBe('flat')
  expect(of('temperature', '°C', () => 40).flaw).toBeNull()
  expect(of('speed', 'rpm', () => 1500).flaw).toBeNull()
})
