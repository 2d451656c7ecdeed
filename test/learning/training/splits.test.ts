import fc from 'fast-check'
import { expect, test } from 'vitest'
import { range } from '../../../src-main/signal/statistics.ts'
import { allBut, splitExamples } from '../../../src-main/learning/training/splits.ts'

/** Each row is its own name, so that a test can see where it went. */
const examplesOf = (specs) =>
  specs.map(({ label, group = null, windows = 1 }, position) => ({
    ...{ position, label, group },
    rows: range(windows).map((window) => `${position}.${window}`),
  }))

const rowsOf = (examples) => examples.flatMap(({ rows }) => rows)

test('a long life is dealt in blocks of twenty', () => {
  const life = examplesOf(range(400).map((at) => ({ label: Number(at >= 250) })))
  const { folds, kinds } = splitExamples(life, 5, false)
  expect(kinds).toEqual(['time'])
  folds.forEach((fold, index) => {
    expect(fold).toEqual(life.filter(({ position }) => Math.floor(position / 20) % 5 === index))
  })
})

test('groups stay on one side where each class has several', () => {
  const specs = range(60).map((at) => ({ label: at % 2, group: `bearing ${at % 6}` }))
  const split = splitExamples(examplesOf(specs), 5, true)
  const tested = new Set(split.folds[0].map(({ group }) => group))
  expect(split.kinds).toEqual(['group'])
  expect(allBut(split, split.folds[0]).some(({ group }) => tested.has(group))).toBe(false)
})

test('a class that is one group is split by record instead', () => {
  const specs = range(8).map((at) => ({ label: at >> 2, group: `bearing ${at >> 2}`, windows: 9 }))
  const { folds, kinds } = splitExamples(examplesOf(specs), 5, true)
  expect(kinds).toEqual(['record'])
  expect(folds[0].map(({ position }) => position)).toEqual([3, 7])
})

test('a single record is split early against late', () => {
  const split = splitExamples(examplesOf([{ label: 0, windows: 10 }]), 5, true)
  expect(split.kinds).toEqual(['within-record'])
  expect(rowsOf(split.folds[0])).toEqual(['0.8', '0.9'])
  expect(rowsOf(allBut(split, split.folds[0]))).toEqual(range(8).map((at) => `0.${at}`))
})

test('no window is lost or on both sides, and every class is learned and, if it can be, tested', () => {
  const spec = fc.record({
    label: fc.nat(3),
    group: fc.constantFrom(null, null, 'a', 'b', 'c'),
    windows: fc.integer({ min: 1, max: 4 }),
  })
  const specs = fc.array(spec, { minLength: 1, maxLength: 150, size: 'max' })
  fc.assert(
    fc.property(specs, fc.integer({ min: 2, max: 7 }), fc.boolean(), (given, count, holdOut) => {
      const examples = examplesOf(given)
      const split = splitExamples(examples, count, holdOut)
      const labelsOf = (some) => new Set(some.map(({ label }) => label))
      for (const test of holdOut ? split.folds.slice(0, 1) : split.folds) {
        const rest = allBut(split, test)
        expect(rowsOf([...rest, ...test]).sort()).toEqual(rowsOf(examples).sort())
        expect(labelsOf(rest)).toEqual(labelsOf(examples))
      }
      if (holdOut)
        expect(labelsOf([...split.folds[0], ...split.unsplit])).toEqual(labelsOf(examples))
    }),
    { numRuns: 300 },
  )
})
