import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseNumber } from '../../src-main/formats/number.ts'
import { refusal } from './checks.ts'

test.each([
  [' 1750 ', 1750],
  ['12,5', 12.5],
  ['0,125', 0.125],
  ['3.585', 3.585],
  ['.5', 0.5],
  ['−2,5e3', -2500],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['25 600', 25600],
  ['1,234,567', 1234567],
])('%j is %d', (text, value) => expect(parseNumber(text)).toBe(value))

test.each(['', '.', '-', 'NaN', 'Infinity', '0x10', '1e999', '12 Hz', '1,2,3', '10²'])(
  '%j is no number',
  (text) => expect(refusal(() => parseNumber(text))).toMatch(/not a number/),
)

test('a comma before three digits is not guessed at', () => {
  expect(refusal(() => parseNumber('1,234'))).toMatch(/could mean 1234 or 1\.234/)
})

test('any number reads back as it prints', () => {
  const numbers = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0)
  fc.assert(fc.property(numbers, (value) => void expect(parseNumber(String(value))).toBe(value)))
})
