import { UserError } from '../../user-error.ts'
import { isNumber } from '../number.ts'
import type { Timeline } from '../recording.ts'
import { believableTime, needsDateOrder, provenDateOrder, unprovenOrder } from '../time.ts'
import { isClock, isValue } from './cells.ts'
import { timeLabel } from './labels.ts'
import type { Layout } from './layout.ts'
import type { WantedColumn } from './rows.ts'

const DAY_SECONDS = 86_400

export interface TimeColumn extends WantedColumn {
  secondsPerTick: number | null
}

/** Only a header makes numbers the time. Of several, numbers in a known unit are the finest. */
export function findTimeColumn(layout: Layout): TimeColumn | null {
  const columns = timeColumns(layout)

  for (const { index, name } of columns) {
    const twin = columns.find(
      (one) => one.name === name && layout.examples.some((row) => row[one.index] !== row[index]),
    )
    if (!twin) continue
    throw new UserError(
      `Columns ${index + 1} and ${twin.index + 1} give different times for the same row.`,
      'Export channels that have their own times to separate files.',
    )
  }
  return columns.find((one) => one.holds === 'times' && one.secondsPerTick) ?? columns[0] ?? null
}

/** The first row's time, where it has a date: its own, a Date column's, or `statedDate`. */
export function startTime(layout: Layout, statedDate: string): number | null {
  const [firstRow] = layout.examples
  const date = firstRow[layout.labels.findIndex(({ name }) => /^date$/i.test(name))]
  for (const { index, holds } of timeColumns(layout)) {
    const zone = /^(utc|gmt)$/i.test(layout.labels[index].unit ?? '') ? 'Z' : ''
    const cell = firstRow[index] ?? ''
    if (holds === 'times' && !/^[12]\d{9}(\d{3}|\.\d+)?$/.test(cell)) continue
    // A clock that starts at zero shows elapsed time, whatever date stands above it.
    const day = date ?? (/^0+:00:/.test(cell) ? '' : statedDate)
    const time = [cell + zone, cell, `${day} ${cell}${zone}`].map(believableTime).find(Boolean)
    if (time) return time
  }
  return null
}

/** Why a table that shows a date has none, if it is that day and month could be either way round. */
export function dateDoubt(lines: string[], { linesAbove }: Layout): string | undefined {
  for (const [index, line] of lines.slice(0, linesAbove + 1).entries()) {
    const [date] = /(?<![\d.])\d\d?([-/.])\d\d?\1\d{4}(?!\d)/.exec(line) ?? []
    if (!date || !needsDateOrder(date) || provenDateOrder([date])) continue
    return `Line ${index + 1}: ${unprovenOrder(date).reason}`
  }
}

/** Makes each stretch's timeline in turn. A clock's times run on past midnight. */
export function timelineMaker({ holds, secondsPerTick }: TimeColumn) {
  let [days, latest] = [0, -Infinity]
  return (ticks: Float64Array, lineOf: (row: number) => number): Timeline => {
    for (let row = 0; holds === 'clock' && row < ticks.length; row++) {
      if (ticks[row] + days * DAY_SECONDS < latest - DAY_SECONDS / 2) days++
      latest = ticks[row] += days * DAY_SECONDS
    }
    return { ticks, secondsPerTick, placeOf: placesBy(lineOf) }
  }
}

/** Apart from the above, so that a place that is kept does not keep its stretch's times. */
const placesBy = (lineOf: (row: number) => number) => (row: number) => `line ${lineOf(row)}`

function timeColumns(layout: Layout): TimeColumn[] {
  const headed = headedTimeColumns(layout)
  if (headed.length > 0) return headed
  // Clock times can be nothing else, whatever stands above them.
  const index = layout.labels.findIndex((_, at) =>
    layout.examples.every((row) => isClock(row[at] ?? '')),
  )
  return index < 0
    ? []
    : [{ index, name: layout.labels[index].name, holds: 'clock', secondsPerTick: 1 }]
}

function headedTimeColumns({ labels, examples }: Layout): TimeColumn[] {
  return labels.flatMap((label, index): TimeColumn[] => {
    const time = timeLabel(label)
    const cells = time ? examples.map((row) => row[index] ?? '') : []
    // "0.5 s" makes it a time column with bad cells, which must be reported.
    if (!time || !cells.some((cell) => isValue(cell) || /^[\d.,]+ ?\p{L}+$/u.test(cell))) return []
    const isClockColumn = cells.filter(isClock).length > cells.filter(isNumber).length
    const { name } = label
    return [
      isClockColumn
        ? { index, name, holds: 'clock', secondsPerTick: 1 }
        : { index, name, holds: 'times', ...time },
    ]
  })
}
