import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { toCsv } from '../../src-main/reports/csv.ts'

const readBack = (row) =>
  Papa.parse(toCsv([row]), { header: true, delimiter: ',', newline: '\r\n' }).data[0]

test('any text comes back as text, and never as a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@",\n a1é') })
  fc.assert(
    fc.property(text, (name) => {
      expect(readBack({ id: 1, name }).name).toBe(/^[=+\-@]/.test(name) ? `'${name}` : name)
    }),
  )
})

test('a negative number stays a number, and a header is text too', () => {
  expect(readBack({ '=mean': -1.5 })).toEqual({ "'=mean": '-1.5' })
})
