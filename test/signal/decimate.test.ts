import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createDecimator, DECIMATION_MARGIN } from '../../src-main/signal/decimate.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { resample } from '../../src-main/signal/resample.ts'

test('however the stream is cut, it gives what filtering it whole gives', () => {
  const lengths = fc.array(fc.nat(400), { maxLength: 12 })
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }), lengths, (factor, pieces) => {
      const { normal } = createRandom(factor)
      const inputs = pieces.map((length) => Float32Array.from({ length }, normal))
      const decimate = createDecimator(factor, Infinity)
      const streamed = inputs.flatMap((piece) => [...decimate(piece).samples])
      const whole = Float32Array.from(inputs.flatMap((piece) => [...piece]))
      const end = Math.max(0, Math.floor(whole.length / factor) - DECIMATION_MARGIN)
      expect(streamed).toEqual([...resample(whole, factor, 1).slice(DECIMATION_MARGIN, end)])
    }),
  )
})

test('one input sample at the rail shows at the rail', () => {
  const input = new Float32Array(600)
  input[301] = -5
  const { samples, clipped } = createDecimator(3, 4.9)(input)
  expect(clipped).toBe(true)
  expect(samples[100 - DECIMATION_MARGIN]).toBe(Math.fround(-4.9))
})
