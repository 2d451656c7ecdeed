import fc from 'fast-check'
import { expect, test } from 'vitest'
import { range } from '../../../src-main/signal/statistics.ts'
import { splitExamples } from '../../../src-main/learning/training/splits.ts'
import { resume, startingPointOf } from '../../../src-main/learning/training/starting-point.ts'

const examplesOf = (values, labelOf = (value) => Number(value >= 250), groupOf = () => null) =>
  values.map((value, position) => ({
    ...{ position, group: groupOf(value), label: labelOf(value) },
    rows: [[Float32Array.of(value)]],
  }))

const valuesOf = (part) => part.map(({ rows }) => rows[0][0][0])
const splitOf = (examples) => splitExamples(examples, 5, true)

const FIRST = examplesOf(range(400))
const START = { weights: new Float32Array(1), validation: new Set(range(20).map((at) => 20 + at)) }
const POINT = startingPointOf(FIRST, splitOf(FIRST), START)
const resumeWith = (examples) => resume(examples, splitOf(examples), POINT)

test('whatever is removed, added or relabelled, nothing learned before is held out', () => {
  const some = fc.uniqueArray(fc.nat(399), { maxLength: 8 })
  const property = fc.property(
    some,
    some,
    fc.integer({ min: 1, max: 10 }),
    (gone, flipped, added) => {
      const values = range(400 + added).filter((value) => !gone.includes(value))
      const examples = examplesOf(values, (value) =>
        Number(value >= 250 !== flipped.includes(value)),
      )
      const { split, start } = resumeWith(examples)
      const kept = (part) => valuesOf(part).filter((value) => !gone.includes(value))
      expect(valuesOf(split.folds[0])).toEqual(kept(splitOf(FIRST).folds[0]))
      expect(valuesOf([...start.validation].map((at) => examples[at]))).toEqual(
        kept(FIRST.slice(20, 40)),
      )
      expect(split.folds.flat()).toHaveLength(values.length)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 25 })
})

test.each([
  ['nothing has changed', FIRST],
  ['much has been relabelled', examplesOf(range(400), (value) => Number(value >= 200))],
  ['much is new', examplesOf(range(460))],
  ['the split is by groups', examplesOf(range(401), undefined, (value) => `${value % 4}`)],
])('a run starts afresh when %s', (_, examples) => {
  expect(resumeWith(examples)).toBeNull()
})
