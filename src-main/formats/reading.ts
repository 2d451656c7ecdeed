import { UserError } from '../user-error.ts'
import { UNITS, WAVEFORM_KINDS } from '../vocabulary.ts'
import type { Reading, Unit, Waveform, WaveformKind } from '../vocabulary.ts'
import { findChannel, listChannels, matching } from './find-channel.ts'
import { loadChannels, scanChannels } from './load-channels.ts'
import { quote } from './number.ts'
import type { QueuedWaveform } from './pieces.ts'
import { openRecording } from './read-recording.ts'
import type { Heading, OpenedFile, Recording } from './recording.ts'
import type { Spool } from './spool.ts'
import { isForeignUnit, parseUnit } from './units.ts'

export type ChannelOption = NonNullable<Reading['channels']>[number]

const STATE_CHANNELS =
  'State which channels to read, each with its kind and unit (--channel SOURCE=NAME:KIND:UNIT).'

export interface FileContent<Record = Waveform> {
  waveforms: Record[]
  time: number | null
  timeDoubt?: string
  rpm: number | null
  /** For a table without a header, whose width is the only sign of what it holds. */
  unnamedColumns: number | null
}

/** `shared`: the measurement has other files, which may hold some of the stated channels. */
export async function readWaveforms(
  path: string,
  reading: Reading,
  { shared = false } = {},
): Promise<FileContent> {
  const opened = await openRecording(path)
  const { chosen, facts } = chooseSensors(opened, path, reading, shared)
  const channels = await loadChannels(opened, chosen, statedRate(reading))
  const waveforms = channels.map(({ rateHz, samples }, at) => ({
    ...described(chosen[at], rateHz),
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
  reading: Reading,
  { opened, spool, shared, onShare }: Spooling,
): Promise<FileContent<QueuedWaveform>> {
  const { chosen, facts } = chooseSensors(opened, path, reading, shared)
  const queues = chosen.map(spool.newQueue)
  const scanned = await scanChannels(opened, chosen, statedRate(reading), (stretch, lengths) => {
    // Nothing that comes later could give the rate, so a long file is not read in vain.
    if (lengths[0] > 0 && !stretch.timeline)
      described(chosen[0], chosen[0].rateHz ?? statedRate(reading))
    stretch.samples.forEach((samples, at) => queues[at].add(samples))
    onShare(stretch.share ?? 0)
  })
  const waveforms = scanned.map(({ rateHz, length }, at) => ({
    ...described(chosen[at], rateHz),
    length,
    queue: queues[at],
  }))
  return { ...facts, waveforms }
}

/** Applies what the reading gives, and leaves a missing rate or unit null. */
export async function describeChannels(path: string, reading: Reading): Promise<Recording> {
  const opened = await openRecording(path)
  const { format, time, rpm } = opened
  const chosen = headingsToDescribe(opened, reading, path)
  return { format, time, rpm, channels: await loadChannels(opened, chosen, statedRate(reading)) }
}

export function headingsToDescribe(
  { headings }: OpenedFile,
  { channels }: Reading,
  path: string,
): Heading[] {
  return channels?.length ? statedChannels(headings, channels, path) : headings
}

function chooseSensors(opened: OpenedFile, path: string, reading: Reading, shared: boolean) {
  const { headings, time, timeDoubt, rpm } = opened
  const here = reading.channels?.filter(({ source }) => shared && matching(headings, source).length)
  const stated = here?.length ? here : reading.channels
  const chosen = stated?.length
    ? statedChannels(headings, stated, path)
    : selfExplainingChannels(headings, reading.kinds)
  const unnamed = headings.every(({ name, source }) => name === `column ${source}`)
  return {
    chosen,
    facts: { time, timeDoubt, rpm, unnamedColumns: unnamed ? headings.length : null },
  }
}

function described({ name, kind, unit }: Sensor, rateHz: number | null) {
  if (rateHz !== null) return { sensor: name, kind, unit, rateHz }
  throw new UserError(
    'The file does not give its sample rate, or times that fix it.',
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
  if (!kind) throw notAmong(kindText, 'kind of channel', WAVEFORM_KINDS)
  const unit = parseUnit(unitText)
  if (!unit) throw notAmong(unitText, 'unit', Object.keys(UNITS))
  checkKind(name, kind, unit)
  return { source, name, kind, unit }
}

type Sensor = Heading & { kind: WaveformKind; unit: Unit }

function statedChannels(headings: Heading[], options: ChannelOption[], path: string): Sensor[] {
  const sensors = options.map(({ source, name, kind, unit: stated }) => {
    const heading = findChannel(headings, source, path)
    const unit = settleUnit(heading, stated)
    checkKind(name, kind, unit)
    return { ...heading, name, kind, unit }
  })
  for (const key of ['name', 'source'] as const) {
    const twice = sensors.find((one, at) => sensors.findIndex((o) => o[key] === one[key]) < at)
    if (!twice) continue
    throw new UserError(
      `Two of the stated channels have the same ${key}, ${twice[key]}.`,
      `Give each a ${key} of its own.`,
    )
  }
  return sensors
}

/** The channels whose unit implies a kind, provided that the unit of every other one is known. */
function selfExplainingChannels(headings: Heading[], kinds: WaveformKind[] = []): Sensor[] {
  const unitless = headings.filter((one) => !one.unit && !isForeignUnit(one.statedUnit ?? ''))
  if (unitless.length > 0) {
    throw new UserError(
      `The file gives no known unit for ${listChannels(unitless)}.`,
      unitless.some(({ statedUnit }) => statedUnit?.includes('\ufffd'))
        ? `Its header is not UTF-8 text: save it as "CSV UTF-8". ${STATE_CHANNELS}`
        : STATE_CHANNELS,
    )
  }
  const sensors = headings.flatMap((heading, at) => {
    const { unit } = heading
    const kind = unit && (UNITS[unit].kind ?? (kinds.length === headings.length && kinds[at]))
    return unit && kind ? [{ ...heading, kind, unit }] : []
  })
  if (sensors.length > 0) return sensors
  throw new UserError(`No unit says what is measured by ${listChannels(headings)}.`, STATE_CHANNELS)
}

function settleUnit({ name, unit, statedUnit }: Heading, stated: Unit): Unit {
  if (stated === 'unknown') return unit ?? stated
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

function notAmong(text: string, what: string, known: readonly string[]): UserError {
  return new UserError(`${quote(text)} is not a known ${what}.`, `Use one of ${known.join(', ')}.`)
}
