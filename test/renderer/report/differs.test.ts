import { expect, test } from 'vitest'
import { differs } from '../../../src-renderer/report/differs.ts'

test.each([
  ['the same level', { level: 3 }, ['level'], false],
  ['another level', { level: 0 }, ['level'], true],
  ['no answer', {}, ['level'], true],
  ['no answer for a target that has no model', { condition: 'cage' }, ['condition'], false],
])('against a label of fault: %s', (_, answer, targets, expected) => {
  const none = { level: null, condition: null }
  expect(differs({ ...none, level: 3 }, { ...none, ...answer }, targets)).toBe(expected)
})
