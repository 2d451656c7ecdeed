import { naming, onUserError, UserError } from '../../user-error.ts'
import type { DateOrder } from '../../vocabulary.ts'
import { checkLimit, LARGEST_SAMPLE } from '../limits.ts'
import { checkName } from '../name.ts'
import { isNumber, quote, readNumber } from '../number.ts'
import { isPlaceholder, splitCells } from '../text/cells.ts'
import { checkOrder, needsDateOrder, possibleInstants, provenDateOrder } from '../time.ts'
import { STATE_ORDER, unprovenOrder, withZone } from '../time.ts'
import { parseUnit } from '../units.ts'
import type { LogLayout } from './layout.ts'
import { instantReader, settleRepeatedHours, type RepeatedRow } from './times.ts'

const MOST_NAMED = 20

const NO_VALUE = /^(nan|n\/?a|null|none|[-–]+)$/i
const PLAIN_NUMBER = { '.': /^-?\d+(\.\d+)?$/, ',': /^-?\d+(,\d+)?$/ }

/** The rows that name the same asset, sensor and unit, in the file's order. Most logs are one. */
export interface Series {
  /** Each is "" where the log does not say. */
  asset: string
  sensor: string
  unit: string
  times: number[]
  /** For each wanted column, with NaN for an empty cell. */
  values: number[][]
}

export interface LogRows {
  series: Series[]
  /** Why rows were left out, for the first few. */
  badRows?: UserError[]
  /** What was left out, those rows too. */
  notes: string[]
}

/** Reads the `wanted` columns, which count from 0. */
export function readLogRows(
  blocks: () => Iterable<string>,
  layout: LogLayout,
  wanted: number[],
  statedOrder?: DateOrder,
): LogRows {
  const { labels, keys, timeOf, facts } = layout
  const order = settleOrder(rowsOf(blocks(), layout), layout, statedOrder)
  const instantOf = instantReader(facts.zone, order)
  const [words, undated] = [createTally(), createTally()]
  const readCell = cellReader(layout, words)
  const fewest =
    1 +
    Math.max(...wanted, ...layout.examples.slice(0, 1).map((row) => row.findLastIndex(isNumber)))
  const isKeyed = Object.values(keys).some((at) => at >= 0)
  const found = new Map<string, Series & { repeated: RepeatedRow[] }>()
  const bySpelling = new Map(found)
  const names = new Map<string, string>()
  const badRows: UserError[] = []
  let [rowCount, badCount] = [0, 0]

  function seriesOf(cells: string[], line: number) {
    const key = isKeyed ? `${cells[keys.asset]}\n${cells[keys.sensor]}\n${cells[keys.unit]}` : ''
    if (bySpelling.has(key)) return bySpelling.get(key)!
    const [asset, sensor] = (['asset', 'sensor'] as const).map((of) => {
      if (keys[of] < 0) return ''
      if (cells[keys[of]])
        return naming(`Line ${line}`, () => firstSpelling(checkName(cells[keys[of]], of)))
      throw new UserError(`Line ${line} names no ${of}.`, 'Fill it in on every row.')
    })
    const unit = cells[keys.unit] ?? ''
    const meaning = `${asset}\n${sensor}\n${parseUnit(unit) ?? unit}`
    if (!found.has(meaning)) {
      found.set(meaning, {
        asset,
        sensor,
        unit,
        times: [],
        values: wanted.map(() => []),
        repeated: [],
      })
    }
    bySpelling.set(key, found.get(meaning)!)
    return found.get(meaning)!
  }

  function firstSpelling(name: string): string {
    if (!names.has(name.toLowerCase())) names.set(name.toLowerCase(), name)
    return names.get(name.toLowerCase())!
  }

  /** Adds the whole row, or nothing of it. `time` is NaN unless it is one plain instant. */
  function take(cells: string[], line: number, time: number): void {
    if (
      cells.length < fewest ||
      (cells.length > labels.length && cells.slice(labels.length).some(Boolean))
    ) {
      throw new UserError(
        `Line ${line} has ${cells.length} cells, where the other rows have ${labels.length}.`,
        'Correct or remove that line. If it is the last, the file may be cut off.',
      )
    }
    const [earlier, later] = Number.isNaN(time)
      ? naming(`Line ${line}`, () => possibleInstants(withZone(timeOf(cells), facts.zone), order))
      : [time]
    const row = wanted.map((column) => readCell(cells[column], line, column))
    const { times, values, repeated } = seriesOf(cells, line)
    if (Number.isNaN(time)) repeated.push({ row: times.length, later })
    times.push(earlier)
    row.forEach((value, slot) => values[slot].push(value))
  }

  for (const { cells, line } of rowsOf(blocks(), layout)) {
    const text = timeOf(cells)
    const time = instantOf(text)
    // Totals, a footer, or the header again where the logger started afresh.
    if (Number.isNaN(time) && (!/^\d|\d:\d\d|\d{4}$/.test(text) || !cells.some(isNumber))) {
      if (wanted.some((at) => isNumber(cells[at] ?? ''))) undated.add(line, cells.join(' '))
      continue
    }
    rowCount++
    onUserError(
      () => take(cells, line, time),
      (error) => void (badCount++ < MOST_NAMED && badRows.push(error)),
    )
    checkLimit(bySpelling.size, 'variables')
    checkLimit(rowCount * (wanted.length + 1), 'cells')
  }
  // What is wrong with most rows is wrong with the file, and the rest are in doubt too.
  if (2 * badCount > rowCount) throw badRows[0]
  for (const { times, repeated } of found.values()) settleRepeatedHours(times, repeated)
  return {
    series: [...found.values()],
    badRows,
    notes: [
      ...badRows.map(({ message }) => `A row was not stored. ${message}`),
      ...(badCount > MOST_NAMED ? [`In all, ${badCount} bad rows were not stored.`] : []),
      ...words.note('Cells with words in place of a value count as empty'),
      ...undated.note('Rows with no time were left out'),
    ],
  }
}

function* rowsOf(blocks: Iterable<string>, { linesAbove, separator }: LogLayout) {
  let line = 0
  for (const block of blocks) {
    for (const text of block.slice(0, -1).split('\n')) {
      if (++line > linesAbove && text) yield { cells: splitCells(text, separator), line }
    }
  }
}

/** One date anywhere in the log may prove the order of day and month for the rest. */
function settleOrder(rows: ReturnType<typeof rowsOf>, layout: LogLayout, stated?: DateOrder) {
  if (!/^\d\d?[-/.]\d/.test(layout.timeOf(layout.examples[0]))) return stated ?? null
  let doubt: UserError | undefined
  for (const { cells, line } of rows) {
    const text = layout.timeOf(cells)
    const proven = provenDateOrder([text])
    if (proven) {
      naming(`Line ${line}`, () => checkOrder(text, stated))
      return proven
    }
    if (doubt || !needsDateOrder(text)) continue
    doubt = new UserError(`Line ${line}: ${unprovenOrder(text).reason}`, STATE_ORDER)
  }
  if (doubt && !stated) throw doubt
  return stated ?? null
}

function cellReader({ mark, labels }: LogLayout, words: Tally) {
  const plain = PLAIN_NUMBER[mark]
  const speeds = labels.map(({ unit }) => parseUnit(unit ?? '') === 'rpm')
  return (cell: string, line: number, column: number): number => {
    if (cell === '') return NaN
    // No machine runs at 1.480 rpm, but a level of 1,250 may have been typed by another hand.
    const isSettled = cell.includes(mark) || speeds[column]
    const value = plain.test(cell)
      ? Number(mark === '.' ? cell : cell.replace(',', '.'))
      : readNumber(cell, isSettled ? mark : null)
    if (Math.abs(value) <= LARGEST_SAMPLE) return value
    if (NO_VALUE.test(cell)) return NaN
    if (isPlaceholder(cell) || !/\p{N}/u.test(cell)) {
      words.add(line, cell)
      return NaN
    }
    const { name } = labels[column]
    const place = `Line ${line} has ${quote(cell)} in column ${column + 1}${name && ` (${name})`}`
    throw Number.isNaN(value) && isNumber(cell)
      ? new UserError(
          `${place}, where the mark could be decimal or thousands.`,
          'Export the numbers with a decimal point and without thousands separators.',
        )
      : new UserError(`${place}, which is no measured value.`, 'Correct that cell, or empty it.')
  }
}

type Tally = ReturnType<typeof createTally>

/** Counts what is left out, and keeps the first as an example. */
function createTally() {
  let [count, first] = [0, '']
  return {
    add(line: number, text: string): void {
      if (count++ === 0) first = `${quote(text)} on line ${line}`
    },
    note: (what: string) =>
      count === 0 ? [] : [`${what}: ${count > 1 ? `${count}, such as ` : ''}${first}.`],
  }
}
