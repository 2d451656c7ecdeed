import { expect, test } from 'vitest'
import { z } from 'zod'
import { PROCEDURES } from '../src-main/api/contract.ts'
import { validate } from '../src-main/validate.ts'
import { refusal } from './formats/checks.ts'

const kinds = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file') }),
  z.object({ kind: z.literal('folder') }),
])

test.each([
  ['boundaries', z.array(z.number().positive()), [1, 0], 'Each of the boundaries must be above 0'],
  ['rateHz', z.number(), undefined, 'The sample rate must be given'],
  ['pitchMm', z.number().max(9), 10, 'The pitch (mm) must be at most 9'],
  ['modelId', z.int(), 1.5, 'The model number must be a whole number'],
  ['window', z.enum(['hann', 'flat-top']), 'x', 'The window must be hann or flat-top'],
  ['channels', z.array(z.string()).min(1), [], 'The channels must have at least 1 entry'],
  ['note', z.string().max(2), 'abc', 'The note must have at most 2 characters'],
  ['limit', z.union([z.literal('auto'), z.number().min(1)]), 0, 'The limit must be at least 1'],
  ['source', kinds, { kind: 'x' }, 'The kind must be file or folder'],
  ['count', z.number().max(1, 'must be few'), 2, 'The count must be few'],
])('a bad %s is told in a sentence', (field, schema, value, sentence) => {
  expect(refusal(() => validate(z.object({ [field]: schema }), { [field]: value }))).toBe(
    `${sentence}. Correct it and try again.`,
  )
})

test('every call refuses what is no input of its own in a sentence', () => {
  for (const { schema } of Object.values(PROCEDURES).flatMap(Object.values)) {
    expect(refusal(() => validate(schema, 7))).toMatch(/^The input must [a-z ,]+\. Correct/)
  }
})
