import { expect, test } from 'vitest'
import { spectrumIndicators } from '../../src-main/health/indicators/spectrum.ts'

const sinc = (x) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x))
const hannLobe = (lines) => Math.abs(sinc(lines) + (sinc(lines - 1) + sinc(lines + 1)) / 2)

function velocityOf(amplitudeAt, stepHz, rpm) {
  const amplitudes = Float32Array.from({ length: 3201 }, (_, line) => amplitudeAt(line * stepHz))
  const spectrum = { unit: 'mm/s', firstHz: 0, stepHz, noiseBandwidth: 1.5, amplitudes }
  return spectrumIndicators(spectrum, rpm).indicators.velocity
}

test.for([0.625, 1, 2.5])('a line on the band’s edge counts whole in lines of %d Hz', (stepHz) => {
  for (const lineHz of [9.6, 10, 10.4, 11, 1000]) {
    for (const rpm of [600, null]) {
      const line = (hz) => 3.5 * hannLobe((hz - lineHz) / stepHz)
      expect(velocityOf(line, stepHz, rpm)).toBeCloseTo(3.5, 1)
    }
  }
})

test('noise that rises towards 0 Hz does not widen the band', () => {
  const slope = (hz) => (hz > 0 ? 100 / hz ** 2 : 0)
  const inBand = (hz) => (hz >= 10 ? slope(hz) : 0)
  expect(velocityOf(slope, 2.5, 1500)).toBe(velocityOf(inBand, 2.5, 1500))
})
