import { UserError } from '../user-error.ts'
import { UNITS, WAVEFORM_KINDS } from '../vocabulary.ts'
import type { Reading, Unit, Waveform, WaveformKind } from '../vocabulary.ts'
import { findChannel, listChannels, matching } from './find-channel.ts'
import { loadChannels, scanChannels } from './load-channels.ts'
import type { StatedRate } from './log/slow-waveform.ts'
import { quote } from './number.ts'
import type { QueuedWaveform } from './pieces.ts'
import { openRecording } from './read-recording.ts'
import type { Heading, OpenedFile, Recording } from './recording.ts'
import type { Spool } from './spool.ts'
import { checkUnit, isForeignUnit } from './units.ts'

export type ChannelOption = NonNullable<Reading['channels']>[number]

const STATE_CHANNELS =
  'State which channels to read, each with its kind and unit (--channel SOURCE=NAME:KIND:UNIT).'

const LOAD_NAME = /^((motor|machine|drive)[ _])?load$/i
const DRIVE_NAME = /drive|vfd|vsd|inverter|output|speed/i

/**
 * Units that a stated `unknown` sets aside, so that the file's numbers are kept as they are and may
 * be of any kind, such as a probe's µm as vibration. To any other unit, `unknown` yields.
 */
const OPTIONAL_UNITS: Unit[] = ['mg', 'µm', 'mil', '°F', 'A', 'Hz', '%']

export const mayBeUnknown = (unit: Unit | null) => unit === null || OPTIONAL_UNITS.includes(unit)

/** A reading, with what a manifest says of one file. */
export interface FileReading extends Reading, StatedRate {
  /** The measuring point. */
  sensor?: string
  /** Of the channels whose unit the file does not state. */
  unit?: Unit
  /** From 1, in a file that holds several. */
  record?: number
}

export interface FileContent<Record = Waveform> extends ReturnType<typeof shapeOf> {
  waveforms: Record[]
  time: number | null
  whyUndated?: string
  rpm: number | null
  notes?: string[]
  /** Of the first waveform. */
  firstSource: number
}

/** `shared`: the measurement has other files, which may hold some of the stated channels. */
export async function readWaveforms(
  path: string,
  reading: Reading,
  { shared = false } = {},
): Promise<FileContent> {
  const opened = await openRecording(path, undefined, reading.rateHz)
  const { chosen, facts } = chooseSensors(opened, path, reading, shared)
  const channels = await loadChannels(opened, chosen, statedRate(reading))
  const waveforms = channels.map(({ rateHz, samples }, at) => ({
    ...described(opened, chosen[at], rateHz),
    samples,
  }))
  return { ...facts, waveforms }
}

interface Spooling {
  opened: OpenedFile
  spool: Spool
  shared: boolean
  /** Hears how much of the file has been read. */
  onShare(share: number): void
}

/** As `readWaveforms`, for a file of any length. */
export async function spoolWaveforms(
  path: string,
  reading: FileReading,
  { opened, spool, shared, onShare }: Spooling,
): Promise<FileContent<QueuedWaveform>> {
  const { chosen, facts } = chooseSensors(opened, path, reading, shared)
  const queues = chosen.map(spool.newQueue)
  const scanned = await scanChannels(opened, chosen, statedRate(reading), (stretch, lengths) => {
    // Nothing that comes later could give the rate, so a long file is not read in vain.
    if (lengths[0] > 0 && !stretch.timeline)
      described(opened, chosen[0], chosen[0].rateHz ?? statedRate(reading))
    stretch.samples.forEach((samples, at) => queues[at].add(samples))
    onShare(stretch.share ?? 0)
  })
  const waveforms = scanned.map(({ rateHz, length }, at) => ({
    ...described(opened, chosen[at], rateHz),
    length,
    queue: queues[at],
  }))
  return { ...facts, waveforms }
}

/** Applies what the reading gives, and leaves a missing rate or unit null. */
export async function describeChannels(path: string, reading: Reading): Promise<Recording> {
  const opened = await openRecording(path, undefined, reading.rateHz)
  const { format, time, rpm } = opened
  const chosen = headingsToDescribe(opened, reading, path)
  return { format, time, rpm, channels: await loadChannels(opened, chosen, statedRate(reading)) }
}

export function headingsToDescribe<Own extends Heading>(
  { headings }: { headings: Own[] },
  { channels }: Reading,
  path: string,
  isLog = false,
): Own[] {
  return channels?.length ? statedChannels(headings, channels, path, isLog) : headings
}

function chooseSensors(opened: OpenedFile, path: string, reading: FileReading, shared: boolean) {
  const { headings, time, whyUndated, rpm, notes } = opened
  const channels = chooseChannels(headings, reading, path, { shared })
  const chosen = reading.sensor ? nameAfterPoint(reading.sensor, channels) : channels
  return {
    chosen,
    facts: { time, whyUndated, rpm, notes, firstSource: chosen[0].source, ...shapeOf(opened) },
  }
}

function described({ rateDoubt }: OpenedFile, { name, kind, unit }: Sensor, rateHz: number | null) {
  if (rateHz !== null) return { sensor: name, kind, unit, rateHz }
  throw new UserError(
    rateDoubt ?? 'The file does not give its sample rate, or times that fix it.',
    'State the sample rate (--rate HZ).',
  )
}

export function parseChannelOption(text: string): ChannelOption {
  const parts = /^(.+)=([^=]+):([^:=]+):([^:=]+)$/.exec(text)?.map((part) => part.trim())
  if (!parts?.every(Boolean)) {
    throw new UserError(
      `The channel ${quote(text)} is not of the form SOURCE=NAME:KIND:UNIT.`,
      'Write it like 5=horizontal:vibration:g.',
    )
  }
  const [, source, name, kindText, unitText] = parts
  const kind = WAVEFORM_KINDS.find((known) => known === kindText.toLowerCase())
  if (!kind) {
    throw new UserError(
      `${quote(kindText)} is not a known kind of channel.`,
      `Use one of ${WAVEFORM_KINDS.join(', ')}.`,
    )
  }
  const unit = checkUnit(unitText)
  checkKind(name, kind, unit)
  return { source, name, kind, unit }
}

type Sensor<Own = Heading> = Own & { kind: WaveformKind; unit: Unit }

interface Choosing {
  /** The measurement has other files, which may hold some of the stated channels. */
  shared?: boolean
  /** Then a sensor may have several channels, such as its velocity and its acceleration. */
  isLog?: boolean
  mayBeNone?: boolean
}

/** The channels that the reading names, or else those that explain themselves. */
export function chooseChannels<Own extends Heading>(
  given: Own[],
  reading: FileReading,
  path: string,
  { shared = false, isLog = false, mayBeNone = false }: Choosing,
): Sensor<Own>[] {
  // A collector's record gives its own unit, which the next one's need not be.
  if (reading.record && given.every(({ unit }) => unit)) reading = { ...reading, channels: [] }
  const headings = reading.unit ? withUnit(given, reading.unit, reading.channels) : given
  const here = reading.channels?.filter(({ source }) => shared && matching(headings, source).length)
  const stated = here?.length ? here : reading.channels
  if (stated?.length) return statedChannels(headings, stated, path, isLog)
  const sensors = selfExplainingChannels(headings, reading.kinds)
  if (sensors.length > 0 || mayBeNone) return sensors
  throw new UserError(`No unit says what is measured by ${listChannels(headings)}.`, STATE_CHANNELS)
}

/** A speed and a load say how the machine ran. Any other channel is a measuring point. */
export const isPoint = ({ kind }: { kind: WaveformKind }) => kind !== 'speed' && kind !== 'load'

/**
 * Names the channels of one measuring point. Its vibration takes the point's own name, unless there
 * are several that `indicatorOf` does not tell apart, such as three axes. Others add their own.
 */
export function nameAfterPoint<Own extends Sensor>(
  point: string,
  channels: Own[],
  indicatorOf: (channel: Own) => string = () => '',
): Own[] {
  const { kind } = channels.find(({ kind }) => kind === 'vibration') ?? channels.find(isPoint) ?? {}
  const main = channels.filter((channel) => channel.kind === (kind ?? channel.kind))
  const isOneSensor = new Set(main.map(indicatorOf)).size === main.length
  return channels.map((channel) => {
    const isPointItself = channel.name === point || (isOneSensor && main.includes(channel))
    return { ...channel, name: isPointItself ? point : `${point} ${channel.name}` }
  })
}

const areUnnamed = (headings: Heading[]) =>
  headings.every(({ name, source }) => name === `column ${source}`)

/** What a file can be compared with others by. */
export const shapeOf = ({ format, headings }: OpenedFile) => ({
  /** For a table without a header, whose width is the only sign of what it holds. */
  unnamedColumns: areUnnamed(headings) ? headings.length : null,
  /** For a format that does not state its length. */
  textHeader: /text|LabVIEW/.test(format) ? JSON.stringify(headings) : null,
})

/**
 * A manifest's unit speaks for the channels that have none and are not stated to be `unknown`.
 * It must not contradict the file.
 */
export function withUnit<Own extends Heading>(
  headings: Own[],
  unit: Unit,
  stated?: ChannelOption[],
) {
  const isBare = (one: Heading) =>
    (one.unit ?? 'unknown') === 'unknown' && !isForeignUnit(one.statedUnit ?? '')
  if (headings.length > 1 && areUnnamed(headings) && !stated?.length) {
    throw new UserError(
      `The file has ${headings.length} columns with no names, which may not all be in ${unit}.`,
      STATE_CHANNELS,
    )
  }
  const unknown = (stated ?? [])
    .filter((channel) => channel.unit === 'unknown')
    .flatMap(({ source }) => matching(headings, source))
  if (!headings.some((one) => isBare(one) || one.unit === unit)) settleUnit(headings[0], unit)
  return headings.map((one) =>
    isBare(one) && !unknown.includes(one) ? { ...one, unit, statedUnit: unit } : one,
  )
}

function statedChannels<Own extends Heading>(
  headings: Own[],
  options: ChannelOption[],
  path: string,
  isLog: boolean,
): Sensor<Own>[] {
  const sensors = options.map(({ source, name, kind, unit: stated }) => {
    const heading = findChannel(headings, source, path)
    const unit = settleUnit(heading, stated)
    checkKind(name, kind, unit)
    return { ...heading, name, kind, unit }
  })
  for (const key of isLog ? (['source'] as const) : (['name', 'source'] as const)) {
    const twice = sensors.find((one, at) => sensors.findIndex((o) => o[key] === one[key]) < at)
    if (!twice) continue
    throw new UserError(
      `Two of the stated channels have the same ${key}, ${twice[key]}.`,
      `Give each a ${key} of its own.`,
    )
  }
  return sensors
}

/** What a channel measures, where its unit says so, or its name does in a unit that fits. */
export function evidentKind({ name, unit, statedUnit }: Heading): WaveformKind | null {
  const isFree = unit === null || unit === '%' || UNITS[unit].kind === null
  if (isFree && LOAD_NAME.test(name) && (statedUnit ?? '%').match(/^(%|k?w|hp|unknown)$/i))
    return 'load'
  // Hertz may be those of the highest line, and a percentage that of a battery.
  if (unit === 'Hz') return DRIVE_NAME.test(name) ? 'speed' : null
  return isFree ? null : UNITS[unit].kind
}

/** The channels whose kind is evident, provided that the unit of every other one is known. */
function selfExplainingChannels<Own extends Heading>(headings: Own[], kinds: WaveformKind[] = []) {
  const unitless = headings.filter(
    (one) => !one.unit && !isForeignUnit(one.statedUnit ?? '') && !evidentKind(one),
  )
  if (unitless.length > 0) {
    throw new UserError(
      `The file gives no known unit for ${listChannels(unitless)}.`,
      STATE_CHANNELS,
    )
  }
  return headings.flatMap((heading, at): Sensor<Own>[] => {
    const kind =
      evidentKind(heading) ?? (heading.unit && kinds.length === headings.length && kinds[at])
    return kind ? [{ ...heading, kind, unit: heading.unit ?? 'unknown' }] : []
  })
}

function settleUnit({ name, unit, statedUnit }: Heading, stated: Unit): Unit {
  if (stated === 'unknown') return mayBeUnknown(unit) ? stated : unit!
  const isContradicted = unit
    ? unit !== stated && unit !== 'unknown'
    : isForeignUnit(statedUnit ?? '')
  if (!isContradicted) return stated
  throw new UserError(
    `The stated unit of "${name}" is ${stated}, but the file says ${statedUnit}.`,
    `State the unit as ${unit ?? 'unknown'}, or correct the file.`,
  )
}

function checkKind(name: string, kind: WaveformKind, unit: Unit): void {
  const implied = UNITS[unit].kind
  if (implied === null || implied === kind) return
  throw new UserError(
    `"${name}" is stated to be ${kind}, but ${unit} is a unit of ${implied}.`,
    'Correct the kind or the unit.',
  )
}

export function statedRate({ rateHz }: Reading): number | null {
  if (rateHz === undefined || (rateHz > 0 && Number.isFinite(rateHz))) return rateHz ?? null
  throw new UserError(`A sample rate cannot be ${rateHz} Hz.`, 'State a rate above zero.')
}
