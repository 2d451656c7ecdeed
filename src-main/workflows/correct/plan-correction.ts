import type { Correction, StoredReading } from '../../history/corrections/stored-readings.ts'
import { futureBegins } from '../../history/readings.ts'
import { counted, shortMoment } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { fileOf, pieceName, pieceOf, UNITS, type Unit } from '../../vocabulary.ts'

/** What is wrong with a channel. Without a `sensor` it is of the only one that it can be of. */
export interface ChannelCorrection {
  sensor?: string
  /** Tells a sensor's velocity from its acceleration. */
  givenIn?: Unit
  name?: string
  unit?: Unit
  rateHz?: number
}

/** What is not undefined is put right. */
export interface ImportCorrection {
  /** Only the readings from this file. */
  file?: string
  channels?: ChannelCorrection[]
  /** Null leaves them to the asset's. */
  rpm?: number | null
  /** Of the first. The others keep their distance from it. */
  startTime?: number
  intervalSeconds?: number
  swapsDayAndMonth?: boolean
}

export const byFile = (readings: StoredReading[]) =>
  Map.groupBy(readings, ({ file }) => fileOf(file))

export function readingsOfFile(readings: StoredReading[], name: string): StoredReading[] {
  const files = byFile(readings)
  const plain = (path: string) => `/${path.replaceAll('\\', '/').toLowerCase()}`
  const found = files.has(name)
    ? [name]
    : [...files.keys()].filter((names) =>
        names.split(', ').some((file) => plain(file).endsWith(plain(name))),
      )
  if (found.length === 1) return files.get(found[0])!
  throw found.length === 0
    ? new UserError(
        `This import stored no file named "${name}".`,
        'Check the name, or choose another import.',
      )
    : new UserError(
        `This import has ${found.length} files named "${name}".`,
        'Give its folder too.',
      )
}

/** One for each of the readings, which are in time order. It holds only what differs. */
export function planCorrections(
  readings: StoredReading[],
  wanted: ImportCorrection,
  lastTime: number | null,
): Correction[] {
  const plans = readings.map((reading): Correction => ({ reading }))
  for (const channel of wanted.channels ?? []) planChannel(plans, channel)
  for (const plan of plans) {
    const { table, rpm } = plan.reading
    if (table !== 'frames' && wanted.rpm !== rpm) plan.rpm = wanted.rpm
  }
  planTimes(plans, wanted, lastTime)
  refuseFuture(plans)
  return plans
}

/** Where they lay there before, it may be this computer's clock that is wrong. */
function refuseFuture(plans: Correction[]): void {
  const future = futureBegins()
  const moved = plans.filter(
    ({ time = 0, spaced, reading }) => !spaced && time > future && (reading.time ?? 0) <= future,
  )
  if (moved.length === 0) return
  throw new UserError(
    `That would date ${counted(moved.length, 'reading')} in the future, up to ${shortMoment(moved.at(-1)!.time!)}.`,
    'If only one file’s date is wrong, correct that file alone (--file NAME).',
  )
}

function planChannel(plans: Correction[], wanted: ChannelCorrection): void {
  const { sensor, givenIn, name, unit, rateHz } = wanted
  const own = plans.filter(
    ({ reading }) =>
      reading.sensor.toLowerCase() === (sensor ?? reading.sensor).toLowerCase() &&
      reading.unit === (givenIn ?? reading.unit),
  )
  if (own.length === 0) {
    const names = new Set(plans.map(({ reading }) => reading.sensor))
    throw new UserError(
      `These readings have no sensor named "${sensor}".`,
      `They have ${[...names].join(', ')}.`,
    )
  }
  if (name !== undefined) {
    for (const plan of own) if (name !== plan.reading.sensor) plan.sensor = name
  }
  if (unit !== undefined) {
    const numbers = own.filter(({ reading }) => reading.table !== 'frames')
    const alike = numbers.filter(
      ({ reading }) => UNITS[reading.unit].quantity === UNITS[unit].quantity,
    )
    for (const plan of agreeing(alike.length > 0 ? alike : numbers, 'unit', sensor))
      if (unit !== plan.reading.unit) plan.unit = unit
  }
  if (rateHz !== undefined) {
    const waveforms = own.filter(({ reading }) => reading.table === 'waveforms')
    for (const plan of agreeing(waveforms, 'rateHz', sensor))
      if (rateHz !== plan.reading.rateHz) plan.rateHz = rateHz
  }
}

/** One answer cannot be right for readings that were stated differently. */
function agreeing(plans: Correction[], fact: 'unit' | 'rateHz', sensor?: string): Correction[] {
  const title = fact === 'unit' ? 'unit' : 'sample rate'
  // Rates that come from time columns differ in their last digits.
  const textOf = ({ reading }: Correction) =>
    fact === 'unit' ? reading.unit : `${Number(reading.rateHz!.toPrecision(4))} Hz`
  const stated = [...new Set(plans.map(textOf))]
  if (stated.length === 1) return plans
  throw stated.length === 0
    ? new UserError(
        `These readings have no ${title} that can be corrected.`,
        'Undo the import, and import the files again.',
      )
    : new UserError(
        `These readings differ in their ${title}: ${stated.join(', ')}.`,
        sensor
          ? 'Correct one file at a time (--file NAME).'
          : 'Name the sensor that is wrong (--unit SENSOR=UNIT, --rate SENSOR=HZ).',
      )
}

function planTimes(plans: Correction[], wanted: ImportCorrection, lastTime: number | null): void {
  const { startTime, intervalSeconds, swapsDayAndMonth } = wanted
  const recordings = [...Map.groupBy(plans, ({ reading }) => recordingOf(reading)).values()]
  const heads = recordings.map(([{ reading }]) => reading)
  let starts = heads.map(startOf)
  let spaced = heads.map((head) => head.spaced === 1)
  if (swapsDayAndMonth)
    starts = starts.map((time, at) => (time && !spaced[at] ? swapped(time) : time))
  if (intervalSeconds !== undefined) {
    const stepMs = 1000 * intervalSeconds
    const slots = slotsOf(heads)
    const first =
      starts[0] ?? (lastTime === null ? Date.now() - slots.at(-1)! * stepMs : lastTime + stepMs)
    const isMadeUp = starts[0] === null || spaced[0]
    starts = slots.map((slot) => first + slot * stepMs)
    spaced = heads.map(() => isMadeUp)
  }
  if (startTime !== undefined) {
    if (starts.length > 1 && starts.includes(null)) {
      throw new UserError(
        'A start time dates only the first of these files.',
        'State the time between them as well (--interval SECONDS), or correct one file.',
      )
    }
    const first = starts.reduce((least, time) => Math.min(least!, time ?? 0), Infinity)!
    starts = starts.map((time) => startTime + (time ?? 0) - first)
    spaced = heads.map(() => false)
  }

  let end = -Infinity
  for (const [at, own] of recordings.entries()) {
    if (starts[at] === null) continue
    const stretched = own.find(({ rateHz }) => rateHz)
    const stretch = stretched ? stretched.reading.rateHz! / stretched.rateHz! : 1
    // The pieces of undated recordings lie back to back, and must keep their order.
    const start = spaced[at] ? Math.max(starts[at], end) : starts[at]
    for (const plan of own) {
      const { reading } = plan
      const { file, fromMs, toMs } = pieceOf(reading.file ?? '')
      const time = Math.round(start + stretch * fromMs)
      const name =
        toMs && stretch !== 1 ? pieceName(file, stretch * fromMs, stretch * toMs) : undefined
      if (toMs && stretch !== 1) end = start + stretch * toMs
      if (time !== reading.time || spaced[at] !== (reading.spaced === 1) || name)
        Object.assign(plan, { time, spaced: spaced[at], file: name })
    }
  }
}

const startOf = ({ time, file }: StoredReading) => time && time - pieceOf(file ?? '').fromMs

/** The same for readings that began together, and for all the pieces of one file. */
function recordingOf(reading: StoredReading): string {
  const { file, toMs } = pieceOf(reading.file ?? '')
  return toMs ? file : `${reading.measurementId} ${reading.time}`
}

/** Files that were spaced before keep the gaps that rejected ones left. */
function slotsOf(heads: StoredReading[]): number[] {
  if (heads.some(({ table }) => table === 'overall_values')) {
    throw new UserError('A log keeps its own spacing.', 'Correct its start time instead.')
  }
  const starts = heads.map(startOf) as number[]
  const gaps = starts.slice(1).map((time, at) => time - starts[at])
  const step = gaps.reduce((least, gap) => Math.min(least, gap), Infinity)
  const isEven =
    heads.every(({ spaced }) => spaced) && step > 0 && gaps.every((gap) => gap % step === 0)
  return starts.map((time, at) => (isEven ? (time - starts[0]) / step : at))
}

/** A day over 12 left no doubt, and was read rightly. */
function swapped(time: number): number {
  const date = new Date(time)
  return date.getDate() > 12 ? time : date.setMonth(date.getDate() - 1, date.getMonth() + 1)
}
