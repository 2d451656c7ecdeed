import { expect, test } from 'vitest'
import { classify, fitSvm, KERNELS } from '../../../src-main/learning/mvda/svm.ts'
import { sum } from '../../../src-main/signal/statistics.ts'
import { POINTS } from './reference-points.ts'

const points = POINTS.map(([x, y], at) => [x + Number(at % 3 === 1), y + Number(at % 3 === 2)])
const byClass = [0, 1, 2].map((label) => points.filter((_, at) => at % 3 === label))

// SVC(C=1, gamma=0.5): its one-against-one decisions at (0.3, 0.4), and its answers for the points.
test.each([
  ['linear', [0.16, 0.126, -0.03], '212012212002122012012011202100'],
  ['polynomial', [0.877, 0.588, 0.213], '012012002002120012012000002000'],
  ['rbf', [0.289, 0.419, 0.063], '212012012002112012012011012100'],
  ['sigmoid', [0.098, 0.144, 0.253], '212011212002110012012011212100'],
])('the %s kernel matches scikit-learn', (name, decisions, answers) => {
  const kernel = KERNELS[name](0.5)
  const machines = fitSvm(byClass, kernel, 1)
  const found = machines.map(({ supports, bias }) =>
    sum([bias, ...supports.map(({ point, weight }) => weight * kernel(point, [0.3, 0.4]))]),
  )
  expect(found).toEqual(decisions.map((value) => expect.closeTo(value, 2)))
  expect(points.map((point) => classify(machines, kernel, point)).join('')).toBe(answers)
})

test('a class with no points is never the answer', () => {
  const machines = fitSvm([[], byClass[1], byClass[2]], KERNELS.linear(), 1)
  expect(points.map((point) => classify(machines, KERNELS.linear(), point))).not.toContain(0)
})
