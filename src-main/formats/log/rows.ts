import { naming, onUserError, UserError } from '../../user-error.ts'
import type { DateOrder } from '../../vocabulary.ts'
import { checkLimit } from '../limits.ts'
import { checkName } from '../name.ts'
import { isNumber } from '../number.ts'
import { joinBrokenCells, splitCells } from '../text/cells.ts'
import { checkOrder, needsDateOrder, possibleInstants, provenDateOrder } from '../time.ts'
import { STATE_ORDER, unprovenOrder, withZone } from '../time.ts'
import { parseUnit } from '../units.ts'
import { createCellReader, isReading } from './cells.ts'
import type { LogLayout } from './layout.ts'
import { createBadRows, createTally, type BadRow } from './left-out.ts'
import { instantReader, settleRepeatedHours, type RepeatedRow } from './times.ts'

/** The rows that name the same asset, sensor and unit, in the file's order. Most logs are one. */
export interface Series {
  /** Each is "" where the log does not say. */
  asset: string
  sensor: string
  unit: string
  times: number[]
  /** For each wanted column, with NaN for an empty cell and Infinity for one over range. */
  values: number[][]
}

export interface LogRows {
  series: Series[]
  /** Only the first and the last few are named. */
  badRows?: BadRow[]
  /** What else was left out or assumed. */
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
  const undated = createTally()
  const cellReader = createCellReader(layout.mark, labels)
  const fewest =
    1 +
    Math.max(...wanted, ...layout.examples.slice(0, 1).map((row) => row.findLastIndex(isNumber)))
  const isKeyed = Object.values(keys).some((at) => at >= 0)
  const found = new Map<string, Series & { repeated: RepeatedRow[] }>()
  const bySpelling = new Map(found)
  const names = new Map<string, string>()
  const badRows = createBadRows()
  const misread = { row: 0, value: 0, first: undefined as UserError | undefined }
  let [rowCount, valueCount] = [0, 0]

  function refuse(line: number, what: 'row' | 'value', error: UserError): void {
    badRows.add(line, what, error)
    misread[what]++
    misread.first ??= error
  }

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

  /** A bad cell costs only its own value. `time` is NaN unless it is one plain instant. */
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
    const { times, values, repeated } = seriesOf(cells, line)
    if (Number.isNaN(time)) repeated.push({ row: times.length, later })
    times.push(earlier)
    wanted.forEach((column, slot) => {
      const value = cellReader.read(cells[column], line, column)
      if (typeof value !== 'number') refuse(line, 'value', value)
      else if (!Number.isNaN(value)) valueCount++
      values[slot].push(typeof value === 'number' ? value : NaN)
    })
  }

  for (const { cells, line } of rowsOf(blocks(), layout)) {
    const text = timeOf(cells)
    const time = instantOf(text)
    // Totals, a footer, or the header again where the logger started afresh.
    if (Number.isNaN(time) && (!/^\d|\d:\d\d|\d{4}$/.test(text) || !cells.some(isReading))) {
      if (wanted.some((at) => isReading(cells[at]))) undated.add(line, cells.join(' '))
      continue
    }
    rowCount++
    onUserError(
      () => take(cells, line, time),
      (error) => refuse(line, 'row', error),
    )
    checkLimit(bySpelling.size, 'variables')
    checkLimit(rowCount * (wanted.length + 1), 'cells')
  }
  // What is wrong with most rows or values is wrong with the file, and the rest are in doubt too.
  if (2 * misread.row > rowCount || misread.value > valueCount) throw misread.first
  for (const { times, repeated } of found.values()) settleRepeatedHours(times, repeated)
  return {
    series: [...found.values()],
    badRows: badRows.list(),
    notes: [...cellReader.notes(), ...undated.note('Rows with no time were left out')],
  }
}

function* rowsOf(blocks: Iterable<string>, { linesAbove, separator }: LogLayout) {
  let line = 0
  for (const block of blocks) {
    for (const text of joinBrokenCells(block).slice(0, -1).split('\n')) {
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
