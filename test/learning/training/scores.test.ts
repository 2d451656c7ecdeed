import { expect, test } from 'vitest'
import { scoresOf } from '../../../src-main/learning/training/scores.ts'

const guesses = (labels, answers) => labels.map((label, at) => ({ label, answered: answers[at] }))

test('matches a case worked by hand', () => {
  const scores = scoresOf(guesses([0, 0, 0, 1, 1, 2], [0, 0, 1, 1, 1, 0]), 3)
  expect(scores.confusion).toEqual([
    [2, 1, 0],
    [0, 2, 0],
    [1, 0, 0],
  ])
  expect(scores.accuracy).toBeCloseTo(4 / 6)
  expect(scores.macroPrecision).toBeCloseTo((2 / 3 + 2 / 3 + 0) / 3)
  expect(scores.macroRecall).toBeCloseTo((2 / 3 + 1 + 0) / 3)
  expect(scores.macroF1).toBeCloseTo((2 / 3 + 0.8 + 0) / 3)
})

test('a class that was never tested counts in no mean', () => {
  expect(scoresOf(guesses([0, 2], [0, 2]), 3).macroF1).toBe(1)
})
