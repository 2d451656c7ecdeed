import fc from 'fast-check'
import { expect, test } from 'vitest'
import { differentiated, integrated } from '../../src-main/signal/integrate.ts'
import { anyPhase, between, largestDifference, sampled, sine } from './signals.ts'

const [rateHz, lowHz] = [4096, 8]
const settled = (samples) => samples.subarray(rateHz / lowHz, -rateHz / lowHz)

/** `expected` gives the amplitude and the phase lag of what `change` makes of a unit sine. */
function expectOfAnySine(highestHz, change, expected) {
  const property = fc.property(
    between(3 * lowHz, highestHz),
    anyPhase,
    between(-2, 2),
    (hz, phase, offset) => {
      const [amplitude, lag] = expected(2 * Math.PI * hz)
      const result = change(sampled((time) => offset + sine(hz, 1, phase)(time), { rateHz }))
      const wanted = sampled(sine(hz, amplitude, phase - lag), { rateHz })
      expect(largestDifference(settled(result), settled(wanted)) / amplitude).toBeLessThan(0.03)
    },
  )
  fc.assert(property, { numRuns: 40, seed: 1 })
}

test.for([
  [1, 1600],
  [2, 300],
])('a sine integrated %i times is the calculus’s, whatever its offset', ([times, highestHz]) => {
  const change = (samples) => integrated(samples, rateHz, { times, lowHz })
  expectOfAnySine(highestHz, change, (radians) => [radians ** -times, (times * Math.PI) / 2])
})

test('so is its derivative, up to the highest frequencies', () => {
  const change = (samples) => differentiated(samples, rateHz)
  expectOfAnySine(1600, change, (radians) => [radians, radians / rateHz / 2 - Math.PI / 2])
})
