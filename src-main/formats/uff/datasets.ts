import type { Bytes } from '../bytes.ts'
import { decodeText } from '../encoding.ts'
import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { FUNCTION_LINES, readFunctionHeader, type FunctionHeader } from './function-header.ts'

/** The line that opens and closes a dataset. */
const DELIMITER = /^ {0,4}-1\s*$/
/** As it stands within a dataset, where a number of the data could also be -1. */
const CLOSING = /[\r\n] {4}-1 {0,100}([\r\n]|$)/
const SCAN_BYTES = 1 << 16
/** Lets a search see a delimiter that straddles two pieces. */
const SCAN_OVERLAP = 128

export interface Dataset {
  type: number
  /** Where its data starts and ends. */
  at: number
  end: number
  header?: FunctionHeader
  /** For binary data. `xSize` is that of the x before each value, or 0 for even spacing. */
  binary?: { littleEndian: boolean; xSize: number }
}

export function findDatasets(bytes: Bytes): Dataset[] {
  const datasets: Dataset[] = []
  const opening = bytes.slice(0, Math.min(100, bytes.size)).toString()
  const newline = /-1 *\r /.test(opening) ? '\r' : '\n'
  let at = 0
  const nextLine = () => {
    const piece = bytes.slice(at, Math.max(1, Math.min(1024, bytes.size - at)))
    const length = piece.indexOf(newline) + 1 || piece.length
    at += length
    return decodeText(piece.subarray(0, length))
  }
  while (at < bytes.size) {
    const line = nextLine()
    // DOS programs end a file with Ctrl-Z.
    if (line.replace('\x1a', '').trim() === '') continue
    if (!DELIMITER.test(line)) throw damaged(`dataset ${datasets.length + 1} has no proper start`)
    const [, number, binaryFields] = /^ *(\d+)(?:b(.*))?/i.exec(nextLine()) ?? []
    if (!number) throw damaged(`dataset ${datasets.length + 1} has no type`)
    const type = Number(number)
    const header =
      type === 58 ? readFunctionHeader(Array.from({ length: FUNCTION_LINES }, nextLine)) : undefined
    const extent =
      header && binaryFields
        ? binaryExtent(bytes, at, header, binaryFields)
        : { end: textEnd(bytes, at) }
    checkLimit(datasets.push({ type, at, header, ...extent }), 'variables')
    at = extent.end
    while (nextLine().trim() === '');
  }
  return datasets
}

/** Writers miscount the bytes, so the number of points decides, and the delimiter confirms it. */
function binaryExtent(bytes: Bytes, at: number, header: FunctionHeader, fields: string) {
  const [byteOrder, floatFormat] = fields.trim().split(/ +/).map(Number)
  if (![1, 2].includes(byteOrder) || floatFormat !== 2) {
    throw damaged('its binary numbers are not in the IEEE format')
  }
  const { count, valueSize, isComplex, isEven } = header
  for (const xSize of isEven ? [0] : [4, 8]) {
    const end = at + count * (xSize + valueSize * (isComplex ? 2 : 1))
    const after = end < bytes.size ? bytes.slice(end, Math.min(16, bytes.size - end)) : ''
    if (/^[\r\n]* {4}-1(\s|$)/.test(after.toString())) {
      return { end, binary: { littleEndian: byteOrder === 1, xSize } }
    }
  }
  throw damaged(`a record does not hold the ${count} values that it claims`)
}

function textEnd(bytes: Bytes, start: number): number {
  for (let at = start - 1; at < bytes.size; at += SCAN_BYTES) {
    const piece = bytes.slice(at, Math.min(SCAN_BYTES + SCAN_OVERLAP, bytes.size - at))
    const index = piece.toString('latin1').search(CLOSING)
    if (index >= 0 && index < SCAN_BYTES) return at + index + 1
  }
  throw damaged('its last dataset has no end')
}
