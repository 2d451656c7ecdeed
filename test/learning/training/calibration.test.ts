import { expect, test } from 'vitest'
import { range, softmax } from '../../../src-main/signal/statistics.ts'
import { fitTemperature } from '../../../src-main/learning/training/calibration.ts'

const confidenceFor = (labels) => {
  const logits = labels.map(() => [40, 0])
  return softmax([40, 0], fitTemperature(logits, labels, labels.length))[0]
}

test('a model that is sure but right four times in five becomes 80% sure', () => {
  expect(confidenceFor(range(500).map((at) => Number(at % 5 === 0)))).toBeCloseTo(0.8, 1)
})

test('a few right answers leave more doubt than many', () => {
  expect(confidenceFor([0, 0, 0, 0])).toBeLessThan(0.9)
  expect(confidenceFor(range(500).map(() => 0))).toBeGreaterThan(0.99)
})
