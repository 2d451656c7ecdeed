import { expect, test } from 'vitest'
import { softmax } from '../../../src-main/signal/statistics.ts'
import { applyLinear } from '../../../src-main/learning/training/discriminant.ts'
import { logisticRegression } from '../../../src-main/learning/training/logistic.ts'

test.each([
  {
    points: 'two points',
    scale: 1,
    counts: [
      { values: [0], weights: [60, 30, 10] },
      { values: [1], weights: [5, 15, 80] },
    ],
  },
  {
    points: 'three points whose two features are correlated',
    scale: 100,
    counts: [
      { values: [0, 0], weights: [60, 30, 10] },
      { values: [1, 0.8], weights: [5, 15, 80] },
      { values: [2, 2], weights: [20, 70, 10] },
    ],
  },
])('gives back the weighted class shares at each of $points', ({ scale, counts }) => {
  const samples = counts.flatMap(({ values, weights }) =>
    weights.map((weight, label) => ({ values, label, weight: scale * weight })),
  )
  const linear = logisticRegression(samples, 3)
  for (const { values, weights } of counts) {
    expect(softmax(applyLinear(linear, values))).toEqual(
      weights.map((weight) => expect.closeTo(weight / 100, 2)),
    )
  }
})
