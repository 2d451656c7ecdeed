import { expect, test } from 'vitest'
import { decodeText } from '../../src-main/formats/encoding.ts'
import { openFile, textBlocks } from '../../src-main/formats/file.ts'
import { saved } from './checks.ts'

const WORDS = 'Lager Süd [m/s²], 20 °C, 5 µm\n'
const textOf = (bytes) => [...textBlocks(openFile(saved(bytes)))].join('')
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', utf16],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('%s keeps its letters, however late they come', (_, encode) => {
  const rows = '0.125,0.5\n'.repeat(150_000)
  expect(textOf(encode(WORDS))).toBe(WORDS)
  expect(textOf(encode(rows + WORDS)).slice(rows.length)).toBe(WORDS)
})

test('an instrument’s short text is read in either encoding', () => {
  for (const text of ['°C', 'µ', 'm/s²', 'Café']) {
    for (const encoding of ['utf8', 'latin1'] as const) {
      expect(decodeText(Buffer.from(text, encoding))).toBe(text)
    }
  }
  expect(decodeText(Buffer.from('A \x96 B', 'latin1'))).toBe('A – B')
})
