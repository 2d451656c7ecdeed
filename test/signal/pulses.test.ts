import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pulseRateHz } from '../../src-main/signal/pulses.ts'
import { between, noise, RATE_HZ, sampled, sine } from './signals.ts'

const HISS = noise(RATE_HZ)
const train = (hz, duty) => sampled((time) => Number((time * hz) % 1 < duty))

test('noisy pulses of any width, size and sign give their rate', () => {
  const property = fc.property(
    between(5, 500),
    between(0.05, 0.95),
    fc.constantFrom(5, -0.01),
    (hz, duty, size) => {
      const samples = train(hz, duty).map((value, at) => 7 + size * (value + 0.04 * HISS[at]))
      expect(Math.abs(pulseRateHz(samples, RATE_HZ) / hz - 1)).toBeLessThan(2e-4)
    },
  )
  fc.assert(property, { numRuns: 30, seed: 1 })
})

test('a missed pulse changes nothing, and a magnetic pick-up’s sine will do', () => {
  expect(pulseRateHz(train(25, 0.1).fill(0, 8000, 8500), RATE_HZ)).toBeCloseTo(25, 2)
  expect(pulseRateHz(sampled(sine(733.3)), RATE_HZ)).toBeCloseTo(733.3, 2)
})

test('noise, a constant and two pulses give no rate', () => {
  for (const samples of [HISS, new Float32Array(99), train(2.5, 0.1)]) {
    expect(pulseRateHz(samples, RATE_HZ)).toBeNull()
  }
})
