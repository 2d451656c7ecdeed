import { UserError } from '../../user-error.ts'
import { YEAR_LAST_DATE } from '../file-time.ts'
import { isNumber } from '../number.ts'
import type { Timeline } from '../recording.ts'
import { believableTime, withZone } from '../time.ts'
import type { DateOrder } from '../../vocabulary.ts'
import { isClock, isValue } from './cells.ts'
import { timeLabel } from './labels.ts'
import type { Layout } from './layout.ts'
import { statedTime, type Facts } from './properties.ts'
import type { WantedColumn } from './rows.ts'

const HOUR_SECONDS = 3600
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

/** The first row's time, if it, a Date column or a line above has a date. Else what those lines state. */
export function startTime(layout: Layout, facts: Facts, order?: DateOrder): number | null {
  const [firstRow] = layout.examples
  const date = firstRow[layout.labels.findIndex(({ name }) => /^date$/i.test(name))]
  for (const { index, holds } of timeColumns(layout)) {
    const zone = /^(utc|gmt)$/i.test(layout.labels[index].unit ?? '') ? 'Z' : facts.zone
    const cell = firstRow[index] ?? ''
    if (holds === 'times' && !/^[12]\d{9}(\d{3}|\.\d+)?$/.test(cell)) continue
    // A clock that starts at zero shows elapsed time, whatever date stands above it.
    const day = date ?? (/^0+:00:/.test(cell) ? '' : facts.date)
    const spellings = [cell, `${day} ${cell}`].map((text) => withZone(text, zone))
    const time = spellings.map((text) => believableTime(text, order)).find(Boolean)
    if (time) return time
  }
  return statedTime(facts, order)
}

/** The nearest such date at or above the first row. */
export function findYearLast(lines: string[], { linesAbove }: Layout) {
  const dates = lines.slice(0, linesAbove + 1).map((line) => YEAR_LAST_DATE.exec(line)?.[0])
  const index = dates.findLastIndex(Boolean)
  return index < 0 ? undefined : { place: `Line ${index + 1}`, date: dates[index]! }
}

/**
 * Makes each stretch's timeline in turn. A clock's times run on past midnight, and past an hour
 * that starts again: Excel saves only "59:59.9", and the clocks go back in autumn.
 */
export function timelineMaker({ holds, secondsPerTick }: TimeColumn) {
  let [carried, latest] = [0, -Infinity]
  return (ticks: Float64Array, lineOf: (row: number) => number): Timeline => {
    for (let row = 0; holds === 'clock' && row < ticks.length; row++) {
      const fall = latest - ticks[row]
      if (fall > DAY_SECONDS / 2) carried += DAY_SECONDS
      else if (fall >= HOUR_SECONDS - 1 && fall < HOUR_SECONDS) carried += HOUR_SECONDS
      latest = ticks[row]
      ticks[row] += carried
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
