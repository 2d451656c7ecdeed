import { damaged } from '../file.ts'

export const FUNCTION_LINES = 11
/** By data type: the bytes of a number, and whether two make a value. */
const DATA_TYPES: Record<number, { valueSize: number; isComplex: boolean } | undefined> = {
  2: { valueSize: 4, isComplex: false },
  4: { valueSize: 8, isComplex: false },
  5: { valueSize: 4, isComplex: true },
  6: { valueSize: 8, isComplex: true },
}
const DIRECTIONS = ['', 'X', 'Y', 'Z', 'RX', 'RY', 'RZ']

export type FunctionHeader = ReturnType<typeof readFunctionHeader>

/** The lines of dataset 58 above its data. Text that says NONE comes back empty. */
export function readFunctionHeader(lines: string[]) {
  // The data type is one digit, which a long count may touch.
  const [dataType, count, spacing, , step = '', z = ''] =
    lines[6].replace(/\d/, '$& ').match(/[-+]?[\d.]+([ed][-+]?\d+)?/gi) ?? []
  const encoding = DATA_TYPES[Number(dataType)]
  if (!encoding || !/^\d+$/.test(count) || !['0', '1'].includes(spacing)) {
    throw damaged('a record does not say what its values are')
  }
  const direction = Number(lines[5].slice(51, 55))
  const axis = DIRECTIONS[Math.abs(direction)]
  const node = Number(lines[5].slice(41, 51)) || ''
  return {
    ...encoding,
    title: stated(lines[0]),
    /** Free text, in which some programs name the machine and the point. */
    idLines: lines.slice(0, 5),
    date: stated(lines[2]),
    functionType: Number(lines[5].slice(0, 5)),
    entity: stated(lines[5].slice(30, 41)),
    /** The node and direction, such as "12+Z". */
    point: `${node}${axis ? (direction < 0 ? '-' : '+') + axis : ''}`,
    count: Number(count),
    isEven: spacing === '1',
    /** As written, since its digits tell how exact it is. */
    step,
    zValue: fortranNumber(z),
    x: readAxis(lines[7]),
    y: readAxis(lines[8]),
    z: readAxis(lines[10]),
  }
}

/** Fortran may mark an exponent with D, or with its sign alone. */
export function fortranNumber(text: string): number {
  return Number(text) || Number(text.replace(/(?<=[\d.])(d|(?=[-+]))/i, 'e'))
}

function readAxis(line: string) {
  return {
    quantity: Number(line.slice(0, 10)),
    label: stated(line.slice(25, 46)),
    unit: stated(line.slice(46)),
  }
}

const stated = (text: string) => text.trim().replace(/^none$/i, '')
