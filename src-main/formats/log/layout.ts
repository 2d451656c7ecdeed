import { UserError } from '../../user-error.ts'
import { checkLimit } from '../limits.ts'
import type { DecimalMark } from '../number.ts'
import { filledWidth, splitCells, type Separator } from '../text/cells.ts'
import { findHeader } from '../text/header.ts'
import { timeLabel, type Label } from '../text/labels.ts'
import { findMark } from '../text/layout.ts'
import { factsOf, readProperties, type Facts } from '../text/properties.ts'
import { isReading } from './cells.ts'
import { CLOCK_TIME, DATE, instantReader, MINUTE_MS, UNIX_TIME } from './times.ts'

const SEPARATORS: Separator[] = ['\t', ';', ',', ' ']
/** Enough rows to outvote a damaged one or a footer. */
const PROBE_COUNT = 9
/** One time may stand for a second's or a burst's samples, but not for so few. */
const FEW_ROWS = 32
/** Rows a second apart may be stamped a little early or late. */
export const LEAST_STEP_MS = 950

const ANY_TIME = RegExp(`${DATE}|(?<![\\d.])${UNIX_TIME}`, 'i')
const DATED = RegExp(`^(\\w{3,9},? )?(${DATE})([-_ T,]|$)`, 'i')
const UNIX = RegExp(`^${UNIX_TIME}$`)
const CLOCK = RegExp(`^${CLOCK_TIME}$`, 'i')
const HAS_CLOCK = /\d:\d\d/
/** A workbook gives a date as its midnight. */
const MIDNIGHT = / 00:00:00$/

/** The columns that say whose values a row holds. */
const KEY_NAMES = {
  asset: /^(asset|machine|equipment)([ _]?(name|id))?$/i,
  sensor:
    /^(sensor|tag|channel|(measur(ing|ement)[ _])?point|mess(stelle|punkt))([ _]?(name|id))?$/i,
  unit: /^(units?|uom)$/i,
}

/** How a log is written, as its first lines show. Columns count from 0. */
export interface LogLayout {
  separator: Separator
  mark: DecimalMark
  /** How many lines stand above the first row. */
  linesAbove: number
  labels: Label[]
  facts: Facts
  timeColumns: number[]
  /** Each is -1 where the log has no such column. */
  keys: Record<keyof typeof KEY_NAMES, number>
  /** The cells of the first rows. */
  examples: string[][]
  /** A row's date and time as one text, or "" where it has none. */
  timeOf(cells: string[]): string
}

/** Null unless `lines` begin a dated table whose rows are a second or more apart. */
export function findLogLayout(lines: string[], known?: Separator): LogLayout | null {
  const probes = lines.filter((line) => /\d/.test(line)).slice(-PROBE_COUNT)
  if (!probes.some((line) => ANY_TIME.test(line))) return null
  for (const separator of known ? [known] : SEPARATORS) {
    const date = findDateColumn(probes.map((line) => splitCells(line, separator)))
    if (date < 0) continue
    const layout = layoutOf(lines, separator, date)
    return layout && isSlow(layout) ? layout : null
  }
  return null
}

const isTime = (cell = '') => (DATED.test(cell) && !/[;\t]|,.*,/.test(cell)) || UNIX.test(cell)

/** Of several, the first that changes from row to row: another may say when the file was made. */
function findDateColumn(probes: string[][]): number {
  const rows = probes.filter((cells) => cells.some(isReading) && filledWidth(cells) > 1)
  const width = Math.max(0, ...rows.map(filledWidth))
  checkLimit(width, 'channels')
  const columns = Array.from({ length: width }, (_, at) => at).filter(
    (at) => 2 * rows.filter((cells) => isTime(cells[at])).length > rows.length,
  )
  const changing = columns.find((at) => new Set(rows.map((cells) => cells[at])).size > 1)
  return changing ?? columns[0] ?? -1
}

function layoutOf(lines: string[], separator: Separator, date: number): LogLayout | null {
  const all = lines
    .map((text, index) => ({ index, text, cells: splitCells(text, separator) }))
    .filter(({ cells }) => cells.some(Boolean))
  const isDated = ({ cells }: (typeof all)[number]) => isTime(cells[date])
  const hasValue = (cells: string[]) => cells.some((cell, at) => at !== date && isReading(cell))
  const first = all.findIndex((line) => isDated(line) && hasValue(line.cells))
  if (first < 0) return null
  const examples = all.slice(first).flatMap((line) => (isDated(line) ? [line.cells] : []))
  // One dated line among a waveform's settings makes no log.
  if (all.slice(first).filter(({ cells }) => hasValue(cells)).length > 2 * examples.length)
    return null

  const width = Math.max(...examples.map(filledWidth))
  const places = Array.from({ length: width }, (_, at) => at)
  const clocks = examples.some((cells) => HAS_CLOCK.test(cells[date].replace(MIDNIGHT, '')))
    ? []
    : places.filter(
        (at) => 2 * examples.filter((row) => CLOCK.test(row[at])).length > examples.length,
      )
  const above = all.slice(0, first).filter((line) => !isDated(line))
  const stated = above.map(({ text }) => readProperties(text, separator))
  const header = findHeader(
    // A header that begins with "Date" or "Time" may look like a line that states one.
    above.filter((_, at) => stated[at].every(({ key }) => key === 'date' || key === 'time')),
    separator,
    places.filter((at) =>
      at === date
        ? clocks.length === 0
        : clocks.includes(at) || examples.some((row) => isReading(row[at])),
    ),
  )
  const labels = Array.from(
    { length: Math.max(width, header.labels.length) },
    (_, at) => header.labels[at] ?? { name: '', unit: null },
  )
  checkLimit(labels.length, 'channels')
  const isUnix = UNIX.test(examples[0][date])
  if (isUnix && !timeLabel(labels[date]) && !/unix|epoch|^ts$/i.test(labels[date].name)) return null
  if (labels.some(({ name }) => /^file$/i.test(name))) return null
  // Numbers in a unit of time beside a date are a waveform's finer clock.
  if (labels.some((label, at) => at !== date && isFineClock(label, examples, at))) return null

  const clock = isUnix ? undefined : (clocks.find((at) => timeLabel(labels[at])) ?? clocks[0])
  const timeColumns = clock === undefined ? [date] : [date, clock]
  // The first rows may hold no number, and are rows all the same.
  const top = all.slice(0, first).findLastIndex((line) => !isDated(line)) + 1
  const linesAbove = header.damagedFrom ?? all[top].index
  const mark = findMark(examples.slice(0, PROBE_COUNT), lines.slice(linesAbove), separator)
  const facts = factsOf(stated.flat(), mark)
  const isUtc = timeColumns.some((at) =>
    /(?<![a-z])(utc|gmt)(?![a-z+-])/i.test(`${labels[at].name} ${labels[at].unit}`),
  )
  return {
    separator,
    mark,
    linesAbove,
    labels,
    facts: isUtc ? { ...facts, zone: 'Z' } : facts,
    timeColumns,
    keys: {
      asset: keyColumn(labels, 'asset'),
      sensor: keyColumn(labels, 'sensor'),
      unit: keyColumn(labels, 'unit'),
    },
    examples,
    timeOf: (cells) =>
      clock === undefined || !cells[date]
        ? (cells[date] ?? '')
        : `${cells[date].replace(MIDNIGHT, '')} ${cells[clock] ?? ''}`,
  }
}

function isFineClock(label: Label, examples: string[][], at: number): boolean {
  const [first, second] = examples.slice(0, 2).map((cells) => Number(cells[at]?.replace(',', '.')))
  const step = (second - first) * (timeLabel(label)?.secondsPerTick ?? NaN)
  return step > 0 && 1000 * step < LEAST_STEP_MS && examples.length > PROBE_COUNT
}

function keyColumn(labels: Label[], key: keyof typeof KEY_NAMES): number {
  const [found, second] = labels.filter(({ name, unit }) => !unit && KEY_NAMES[key].test(name))
  if (!second) return labels.indexOf(found)
  throw new UserError(
    `Both "${found.name}" and "${second.name}" could name each row's ${key}.`,
    'Rename or remove one of those columns.',
  )
}

/** Most of a sensor's rows stand a second or more after the one before. */
function isSlow({ examples, keys, timeOf }: LogLayout): boolean {
  const instantOf = instantReader('', 'day-first')
  const series = Map.groupBy(examples, (cells) =>
    Object.values(keys)
      .map((at) => cells[at])
      .join(),
  )
  const areApart = [...series.values()].flatMap((rows) =>
    rows.slice(1).map((cells, at) => {
      const [before, now] = [timeOf(rows[at]), timeOf(cells)]
      return before !== now && !(Math.abs(instantOf(now) - instantOf(before)) < LEAST_STEP_MS)
    }),
  )
  if (2 * areApart.filter(Boolean).length >= areApart.length) return true
  const times = [...new Set(examples.map(timeOf))].map(instantOf)
  const areFarApart = times.slice(1).every((time, at) => Math.abs(time - times[at]) >= MINUTE_MS)
  if (times.length < 2 || !areFarApart || examples.length > FEW_ROWS * times.length) return false
  throw new UserError(
    'This is a log in which several rows share each time, and no column tells them apart.',
    'Head the columns that do "asset" and "sensor", or give each sensor a column of its own.',
  )
}
