import { DAY_MS } from '../../vocabulary.ts'
import { damaged } from '../file.ts'
import { elementsOf, walkXml } from './xml.ts'

/** What the sheets of a workbook share. */
export interface Shared {
  strings: string[]
  /** By a cell's style number. */
  isDate: boolean[]
  /** When its day zero began, as if in UTC. */
  epoch: number
}

/** The built-in number formats that show a date or a time (ECMA-376, part 1, 18.8.30). */
const DATE_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
]
/** Excel shows a clock time without a date on its day zero: in 1899, or 1904 on old Macs. */
const FIRST_REAL_YEAR = 1905

export function readDateStyles(xml: Buffer | undefined): boolean[] {
  const codes = new Map(
    elementsOf(xml, 'numFmt', 'numFmts').map((one) => [one.numFmtId, one.formatCode]),
  )
  return elementsOf(xml, 'xf', 'cellXfs').map(({ numFmtId }) => {
    const code = codes.get(numFmtId)
    const id = Number(numFmtId)
    if (code === undefined) return DATE_FORMATS.some(([from, to]) => id >= from && id <= to)
    // Quoted and escaped letters are shown as they are, and brackets hold colours and locales.
    return /[ymdhs]/i.test(code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|General|Standard/gi, ''))
  })
}

export function readStrings(xml: Buffer | undefined): string[] {
  const strings: string[] = []
  walkValues(xml, 'si', { close: (text) => strings.push(unescaped(text)) })
  return strings
}

/** From row 1 on, all equally wide. `count` hears how many cells that makes, empty ones included. */
export function readRows(xml: Buffer, shared: Shared, count: (cells: number) => void): string[][] {
  const rows: string[][] = []
  let [row, column, width] = [0, 0, 0]
  let cell: Record<string, string | undefined> = {}
  walkValues(xml, 'c', {
    open(tag, attributes) {
      if (tag === 'row') [row, column] = [Number(attributes().r ?? row + 1), 0]
      if (tag !== 'c') return
      cell = attributes()
      column = cell.r ? columnOf(cell.r) : column + 1
      if (cell.r) row = Number(cell.r.replace(/^[A-Z]+/, ''))
    },
    close(value) {
      if (value === '') return
      if (!(Number.isInteger(row) && row > 0 && column > 0))
        throw damaged('a cell has no proper address')
      width = Math.max(width, column)
      count(width * Math.max(row, rows.length))
      while (rows.length < row) rows.push([])
      const cells = rows[row - 1]
      while (cells.length < column - 1) cells.push('')
      cells[column - 1] = textOf(value, cell, shared)
    },
  })
  return rows.map((cells) => cells.concat(Array(width - cells.length).fill('')))
}

/** Hands over the value of each `holder` as it closes. A formula and a phonetic guide are no part of it. */
function walkValues(
  xml: Buffer | undefined,
  holder: string,
  { open, close }: Pick<Parameters<typeof walkXml>[1], 'open'> & { close(value: string): void },
): void {
  let [value, isValue, isGuide] = ['', false, false]
  walkXml(xml, {
    open(tag, attributes) {
      if (tag === holder) value = ''
      isGuide ||= tag === 'rPh'
      isValue = (tag === 'v' || tag === 't') && !isGuide
      open?.(tag, attributes)
    },
    text(text) {
      if (isValue) value += text
    },
    close(tag) {
      isValue = false
      if (tag === 'rPh') isGuide = false
      if (tag === holder) close(value)
    },
  })
}

function columnOf(address: string): number {
  let column = 0
  for (let at = 0; address[at] >= 'A' && address[at] <= 'Z'; at++) {
    column = 26 * column + address.charCodeAt(at) - 64
  }
  return column
}

function textOf(
  value: string,
  { t: type = 'n', s: style }: Record<string, string | undefined>,
  shared: Shared,
): string {
  if (type === 'b') return value === '1' ? 'true' : 'false'
  if (type === 'd') return value.replace(/^T|Z$/g, '').replace('T', ' ')
  if (type === 's') {
    const text = shared.strings[Number(value)]
    if (text === undefined) throw damaged('a cell’s text is missing')
    return text
  }
  if (type !== 'n') return unescaped(value)
  const number = Number(value)
  return shared.isDate[Number(style ?? 0)]
    ? dateText(shared.epoch + Math.round(number * DAY_MS))
    : String(number)
}

function dateText(time: number): string {
  const moment = new Date(time)
  if (Number.isNaN(moment.getTime())) return '#DATE!'
  const [date, clock] = moment
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T')
  return moment.getUTCFullYear() < FIRST_REAL_YEAR ? clock : `${date} ${clock}`
}

const unescaped = (text: string) =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16))).trim()
