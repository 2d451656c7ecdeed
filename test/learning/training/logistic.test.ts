import { expect, test } from 'vitest'
import { softmax } from '../../../src-main/signal/statistics.ts'
import { applyLinear } from '../../../src-main/learning/training/discriminant.ts'
import { logisticRegression } from '../../../src-main/learning/training/logistic.ts'

test('gives back the weighted class shares at each of two points', () => {
  const counts = [
    [0, [60, 30, 10]],
    [1, [5, 15, 80]],
  ]
  const samples = counts.flatMap(([x, weights]) =>
    weights.map((weight, label) => ({ values: [x], label, weight })),
  )
  const linear = logisticRegression(samples, 3)
  for (const [x, weights] of counts) {
    expect(softmax(applyLinear(linear, [x]))).toEqual(
      weights.map((weight) => expect.closeTo(weight / 100, 2)),
    )
  }
})

test('and at each of three points in a plane, whose features are correlated', () => {
  const counts = [
    [
      [0, 0],
      [60, 30, 10],
    ],
    [
      [1, 0.8],
      [5, 15, 80],
    ],
    [
      [2, 2],
      [20, 70, 10],
    ],
  ]
  const samples = counts.flatMap(([values, weights]) =>
    weights.map((weight, label) => ({ values, label, weight: 100 * weight })),
  )
  const linear = logisticRegression(samples, 3)
  for (const [values, weights] of counts) {
    expect(softmax(applyLinear(linear, values))).toEqual(
      weights.map((weight) => expect.closeTo(weight / 100, 2)),
    )
  }
})
