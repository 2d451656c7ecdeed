import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { amplitudeSpectrum, powerSpectrum } from '../../src-main/signal/spectrum.ts'
import reference from './reference-values.json' with { type: 'json' }
import { anyPhase, between, indexOfLargest, largestDifference, noise } from './signals.ts'
import { RATE_HZ, referenceSamples, sampled, sine, sum } from './signals.ts'

const anySeconds = fc.constantFrom(0.05, 0.125, 1)

describe('powerSpectrum', () => {
  test("equals SciPy's welch", () => {
    const power = powerSpectrum(referenceSamples, { segment: 128 })
    expect(largestDifference(power, reference.welch)).toBeLessThan(1e-6)
  })

  test('sums to the mean square about the mean, also where the record is padded', () => {
    fc.assert(
      fc.property(between(300, 9000), between(0.1, 10), anySeconds, (hz, amplitude, seconds) => {
        const samples = sampled((time) => 3 + sine(hz, amplitude)(time), { seconds })
        const power = powerSpectrum(samples, { segment: 4096 })
        expect(power).toHaveLength(2049)
        expect(sum(power) / (amplitude ** 2 / 2)).toBeCloseTo(1, 2)
      }),
    )
    expect(sum(powerSpectrum(noise(100_000), { segment: 256 }))).toBeCloseTo(1, 1)
  })

  test('an empty record has no power, and an odd segment is refused', () => {
    expect(sum(powerSpectrum(new Float32Array(0), { segment: 8 }))).toBe(0)
    expect(() => powerSpectrum(noise(2000), { segment: 1000 })).toThrow(/power of two/)
  })
})

describe('amplitudeSpectrum', () => {
  test('a sine reads its amplitude at its frequency, on a line or between two', () => {
    const anyLines = fc.constantFrom(400, 4096, 100_000)
    fc.assert(
      fc.property(between(300, 9000), anyPhase, anySeconds, anyLines, (...values) => {
        const [hz, phase, seconds, maxLines] = values
        const samples = sampled((time) => 7 + sine(hz, 2, phase)(time), { seconds })
        const { stepHz, amplitudes } = amplitudeSpectrum(samples, RATE_HZ, { maxLines })
        const line = indexOfLargest(amplitudes)
        expect(amplitudes.length).toBeLessThanOrEqual(maxLines)
        expect(Math.abs(line * stepHz - hz)).toBeLessThan(0.65 * stepHz)
        expect(Math.abs(amplitudes[line] / 2 - 1)).toBeLessThan(0.011)
      }),
    )
  })

  test("the averages reach the record's end", () => {
    const late = sampled((time) => (time > 0.82 ? sine(1000)(time) : 0))
    const { amplitudes, averages, stepHz } = amplitudeSpectrum(late, RATE_HZ, { maxLines: 8192 })
    expect(averages).toBe(2)
    expect(indexOfLargest(amplitudes) * stepHz).toBeCloseTo(1000, -1)
  })

  test.each([0, 1, 2, 3])('a record of %i samples gives finite lines', (length) => {
    expect(amplitudeSpectrum(noise(length), 100).amplitudes.every(Number.isFinite)).toBe(true)
  })
})
