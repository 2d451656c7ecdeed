import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseNumber } from '../../src-main/formats/number.ts'
import { refusal } from './checks.ts'

test.each([
  [' 1750 ', 1750],
  ['12,5', 12.5],
  ['0,125', 0.125],
  ['0.125', 0.125],
  ['1797.500', 1797.5],
  ['25.6000', 25.6],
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

test.each([
  ['1,234', /could mean 1234 or 1\.234\. Write it as 1234 or as 1\.2340/],
  ['25.600', /could mean 25600 or 25\.6\. Write it as 25600 or as 25\.6\.$/],
  ['1.000', /could mean 1000 or 1\./],
])('the mark in %s is not guessed at', (text, message) => {
  expect(refusal(() => parseNumber(text))).toMatch(message)
})

test('a mark is decimal where the quantity cannot be that many thousands', () => {
  for (const text of ['1.500', '1,500']) expect(parseNumber(text, { most: 999 })).toBe(1.5)
  expect(parseNumber('1.500,5', { most: 999 })).toBe(1500.5)
  expect(parseNumber('600.000', { most: 99_999 })).toBe(600)
  expect(refusal(() => parseNumber('1.480', { most: 99_999 }))).toMatch(/could mean/)
})

test('any number reads back as it prints', () => {
  const numbers = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0)
  fc.assert(
    fc.property(
      numbers,
      (value) => void expect(parseNumber(String(value), { most: 999 })).toBe(value),
    ),
  )
})
