import { naming, UserError } from '../../user-error.ts'
import { UNITS, type Unit, type WaveformKind } from '../../vocabulary.ts'
import { listChannels } from '../find-channel.ts'
import { checkName } from '../name.ts'
import { chooseChannels, isPoint, nameAfterPoint, type FileReading } from '../reading.ts'
import type { ScaledHeading } from '../recording.ts'
import { splitScaledLabel } from '../scaling.ts'
import { join } from '../stretches.ts'
import { parseUnit } from '../units.ts'
import type { OpenedLog } from './open-log.ts'
import type { Series } from './rows.ts'
import { MOST_NEGATIVE_SHARE } from './slow-waveform.ts'

export interface LogColumn {
  sensor: string
  kind: WaveformKind
  unit: Unit
  isPeak: boolean
  /** It only marks, with 1, the rows in which the sensor was over its range. */
  isOverRange?: boolean
  /** NaN where the row has none. */
  values: Float64Array
}

/** Overall values of one asset, a row for each time, oldest first. */
export interface Log {
  /** Where the file names it. */
  asset: string | null
  times: Float64Array
  rpm: Float64Array | null
  driveHz: Float64Array | null
  load: Float64Array | null
  columns: LogColumn[]
}

type Column = ScaledHeading & { kind: WaveformKind; unit: Unit; times: number[]; values: number[] }

const STATES = ['rpm', 'driveHz', 'load'] as const

/**
 * Reads a whole log. One whose rows name their sensors gives a `Log` for each sensor, since their
 * times may differ. `badRows` were refused, and `notes` say what else was left out.
 */
export function readLog(opened: OpenedLog, path: string, reading: FileReading) {
  const choose = (headings: ScaledHeading[]) =>
    chooseChannels(headings, reading, path, { isLog: true })
  // Where each row has its own unit, the columns can only be told apart once the rows are read.
  const wanted = opened.keys.unit ? opened.headings : choose(opened.headings)
  const { series, notes, badRows = [] } = opened.read(wanted, reading.dateOrder)
  const passedOver = reading.channels?.length
    ? []
    : opened.headings.filter(({ source }) => !wanted.some((one) => one.source === source))

  function columnsOf({ sensor, unit, times, values }: Series): Column[] {
    const filled = wanted.map((one, at) => ({ ...one, times, values: values[at] }))
    if (!opened.keys.unit) return filled as Column[]
    const own = splitScaledLabel({ name: sensor, unit: unit || null })
    const headings = filled.map((one) =>
      one.statedUnit !== null || own.unit === null
        ? one
        : {
            ...one,
            name: sensor || one.name,
            unit: parseUnit(own.unit),
            statedUnit: own.unit,
            scaling: own.scaling ?? one.scaling,
          },
    )
    const chosen = naming(sensor || 'The unit column', () =>
      chooseChannels(headings, reading, path, { isLog: true, mayBeNone: true }),
    )
    if (chosen.length === 0) passedOver.push(...headings)
    return chosen
  }

  const logs = [...Map.groupBy(series, ({ asset }) => asset)].flatMap(([asset, ofAsset]) => {
    const points = [...Map.groupBy(ofAsset, ({ sensor }) => sensor)].map(([sensor, ofSensor]) =>
      named(ofSensor.flatMap(columnsOf), sensor || reading.sensor, reading),
    )
    // A speed or a load that has rows of its own holds for the sensors that are read at its times.
    const shared = points.filter((columns) => !columns.some(isPoint)).flat()
    return points
      .filter((columns) => columns.some(isPoint))
      .map((columns) => ({
        asset: asset || null,
        ...tabulate([...columns, ...shared], opened.rpm, notes),
      }))
      .filter(({ times }) => times.length > 0)
  })
  if (logs.length === 0) {
    throw new UserError(
      'The log holds no value to judge, such as a vibration or a temperature.',
      'Check which columns are read, and that they are not empty.',
    )
  }
  if (passedOver.length > 0) {
    notes.push(`Passed over, as no unit says what they measure: ${listChannels(passedOver)}.`)
  }
  return { logs: logs satisfies Log[], badRows, notes: [...new Set(notes)] }
}

const isPeak = ({ kind, scaling }: Column) =>
  kind !== 'temperature' && scaling !== null && scaling !== 'rms'

const indicatorOf = (column: Column) => `${UNITS[column.unit].quantity} ${isPeak(column)}`

/** Columns may share a sensor if they are of one kind, and each gives another of its values. */
function named(columns: Column[], point: string | undefined, reading: FileReading): Column[] {
  const all = point ? nameAfterPoint(point, columns, indicatorOf) : columns
  const namesakes = Map.groupBy(all.filter(isPoint), ({ name }) => name.toLowerCase())
  return all.map((column) => {
    const others = namesakes.get(column.name.toLowerCase())?.filter((one) => one !== column) ?? []
    const ending = isPoint(column) ? endingOf(column, others) : ''
    if (ending && !point && reading.channels?.length) {
      throw new UserError(
        `Two of the stated channels are named "${column.name}", but are not different measures of one vibration.`,
        'Give each a name of its own.',
      )
    }
    return { ...column, name: checkName(column.name + ending, 'sensor') }
  })
}

function endingOf(column: Column, namesakes: Column[]): string {
  const { quantity } = UNITS[column.unit]
  const alike = namesakes.filter(({ unit }) => UNITS[unit].quantity === quantity)
  if (alike.some((one) => isPeak(one) === isPeak(column))) return ` column ${column.source}`
  // Only an acceleration's peak is a value apart from its RMS.
  if (alike.length > 0 && isPeak(column) && quantity !== 'acceleration') return ' peak'
  const isOdd = column.kind !== 'vibration' && namesakes.some(({ kind }) => kind !== column.kind)
  return isOdd ? ` ${column.kind}` : ''
}

function roleOf({ kind, unit, name }: Column): (typeof STATES)[number] | null {
  if (kind !== 'speed') return kind === 'load' ? 'load' : null
  if (unit === 'rpm' || unit === 'Hz') return unit === 'rpm' ? 'rpm' : 'driveHz'
  throw new UserError(
    `The speed "${name}" is in ${unit}, but a log's speed must be in rpm or Hz.`,
    'State that unit, or leave the column out.',
  )
}

function tabulate(columns: Column[], statedRpm: number | null, notes: string[]) {
  const judged = columns.filter(isPoint).map((column) => withoutNegatives(column, notes))
  const states = STATES.map((role) => {
    const [first, ...others] = columns.filter((column) => roleOf(column) === role)
    for (const { name } of others)
      notes.push(`"${name}" was passed over in favour of "${first.name}".`)
    return first
  })
  const { times, rowsOf, repeats } = lineUp(judged)
  if (repeats > 0) notes.push('Rows that repeat another’s time and values were read once.')
  const spread = (column: Column, scale = 1) => {
    const values = new Float64Array(times.length).fill(NaN)
    rowsOf(column.times).forEach((row, at) => {
      if (row >= 0 && !Number.isNaN(column.values[at])) values[row] = scale * column.values[at]
    })
    return values
  }
  const [rpm, driveHz, load] = states.map((column) => (column ? finite(spread(column)) : null))
  return {
    times,
    rpm: rpm ?? (statedRpm === null ? null : new Float64Array(times.length).fill(statedRpm)),
    driveHz,
    load,
    columns: withOverRangesApart(
      judged.map((column) => ({
        sensor: column.name,
        kind: column.kind,
        unit: column.unit,
        isPeak: isPeak(column),
        values: spread(column, isPeak(column) && column.scaling === 'peak-to-peak' ? 0.5 : 1),
      })),
    ),
  }
}

const finite = (values: Float64Array) => values.map((value) => (value === Infinity ? NaN : value))

function withOverRangesApart(columns: LogColumn[]): LogColumn[] {
  const over = columns.filter(({ values }) => values.includes(Infinity))
  const marks = [...Map.groupBy(over, ({ sensor }) => sensor.toLowerCase()).values()].map(
    (own) => ({
      ...own[0],
      isOverRange: true,
      values: own[0].values.map((_, row) =>
        own.some((one) => one.values[row] === Infinity) ? 1 : NaN,
      ),
    }),
  )
  for (const column of over) column.values = finite(column.values)
  return [...columns, ...marks]
}

function withoutNegatives(column: Column, notes: string[]): Column {
  const isSigned = column.kind === 'temperature' || UNITS[column.unit].kind === null
  const count = isSigned ? 0 : column.values.filter((value) => value < 0).length
  if (count === 0) return column
  if (count > Math.max(1, MOST_NEGATIVE_SHARE * column.values.length)) {
    throw new UserError(
      `"${column.name}" has ${count} values below zero, so it holds no overall levels.`,
      'Leave that column out, or empty those cells. If the table is a waveform, state its sample rate (--rate HZ).',
    )
  }
  notes.push(`Values below zero in "${column.name}" count as empty: ${count}.`)
  return { ...column, values: column.values.map((value) => (value < 0 ? NaN : value)) }
}

/**
 * The times at which any column has a value, in order, and the row at which each listed time stands.
 * A row that repeats a time with other values is kept a millisecond later: a logger in another zone
 * writes such rows when its clocks go back.
 */
function lineUp(columns: Column[]) {
  const distinct = new Map<number[], Float64Array>()
  let repeats = 0
  for (const [times, own] of Map.groupBy(columns, (column) => column.times)) {
    const latest = new Map<number, number>()
    const isAscending = times.every((time, at) => at === 0 || time > times[at - 1])
    const placed = Float64Array.from(times)
    for (let at = 0; at < times.length; at++) {
      if (own.every(({ values }) => Number.isNaN(values[at]))) placed[at] = NaN
      else if (!isAscending) {
        const before = latest.get(times[at])
        latest.set(times[at], at)
        if (before === undefined) continue
        const differs = own.some(({ values }) => Math.abs(values[at] - values[before]) > 0)
        placed[at] = placed[before] + Number(differs)
        if (!differs) repeats++
      }
    }
    distinct.set(times, placed)
  }
  const times = join([...distinct.values()], Float64Array)
    .toSorted()
    .filter((time, at, sorted) => !Number.isNaN(time) && time !== sorted[at - 1])
  const rows = new Map<number[], Int32Array>()
  return {
    times,
    repeats,
    rowsOf(listed: number[]): Int32Array {
      if (rows.has(listed)) return rows.get(listed)!
      const placed = distinct.get(listed) ?? listed
      const found = new Int32Array(placed.length).map((_, at) => placeOf(placed[at], times))
      rows.set(listed, found)
      return found
    },
  }
}

/** By bisection; -1 where it is not there. */
function placeOf(time: number, times: Float64Array): number {
  let [low, high] = [0, times.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (times[middle] < time) low = middle + 1
    else high = middle
  }
  return times[low] === time ? low : -1
}
