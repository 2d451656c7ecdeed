import { expect, test } from 'vitest'
import { RULES } from '../../../src-main/health/rules/all.ts'
import { FAULT_TITLES, FAULTS } from '../../../src-main/vocabulary.ts'

test('each fault has one rule, under the title that the screens show', () => {
  expect(RULES.map(({ fault }) => fault).sort()).toEqual(FAULTS.toSorted())
  expect(Object.fromEntries(RULES.map(({ fault, title }) => [fault, title]))).toEqual(FAULT_TITLES)
})
