import { UNITS, type Reading, type Unit, type WaveformKind } from '../../src-main/api/constants.ts'
import type { Preview, PreviewChannel } from '../api/types.ts'
import { fileName } from '../wording.ts'

/** One channel of the previewed file, and what the user says of it. */
export interface ChannelRow {
  channel: PreviewChannel
  used: boolean
  /** How to find it in every file: a name, a `*` pattern or a column's number. */
  source: string
  name: string
  unit: Unit | null
  /** The file states the unit, so it is not the user's to choose. */
  unitFixed: boolean
  /** Counts only where the unit implies no kind. */
  kind: WaveformKind | null
  /** What names the sensor in the user's place, if anything does. */
  namedBy: 'manifest' | 'rows' | null
  /** Such as those of a log, whose columns may share a sensor. */
  holds: 'waveform' | 'log' | 'spectrum'
}

type PreviewFile = Preview['files'][number]

/** A name that carries its file's name or number differs from file to file, so that part is `*`. */
export function proposeSource(
  { name, source }: Pick<PreviewChannel, 'name' | 'source'>,
  file: string,
): string {
  if (name === `column ${source}`) return String(source)
  const stem = fileName(file).replace(/\.[^.]*$/, '')
  const numbers = stem.match(/\d+/g)?.map(Number) ?? []
  const pattern =
    stem.length > 3 && /\d/.test(stem) && name.includes(stem)
      ? name.replace(stem, '*')
      : name.replace(/[a-z]*(\d{3,})/i, (part, digits) =>
          numbers.includes(Number(digits)) ? '*' : part,
        )
  return pattern === '*' ? String(source) : pattern
}

function rowFor(channel: PreviewChannel, of: PreviewFile, usedByDefault: boolean): ChannelRow {
  const { confirmed } = channel
  const holds = of.log ? 'log' : of.spectrum ? 'spectrum' : 'waveform'
  const hasNamesake = of.channels.some((other) => other !== channel && other.name === channel.name)
  const stated = channel.foreignUnit ? 'unknown' : channel.unit
  const source = hasNamesake
    ? String(channel.source)
    : proposeSource(channel, of.log ? '' : of.file)
  return {
    channel,
    used: confirmed !== null || usedByDefault,
    source: confirmed?.source ?? source,
    name:
      confirmed?.name ??
      (source.includes('*') ? source.replace(/[_.\s]*\*[_.\s]*/, ' ').trim() : channel.name),
    unit: stated ?? confirmed?.unit ?? (channel.kind ? 'unknown' : null),
    unitFixed: stated !== null,
    kind: confirmed?.kind ?? channel.kind ?? null,
    namedBy: of.log?.sensors.length ? 'rows' : of.sensor ? 'manifest' : null,
    holds,
  }
}

/** A unit comes from the file or from what the user confirmed for this asset, and is never guessed. */
export function channelRows({ files }: Preview): ChannelRow[] {
  const all = files.flatMap(({ channels }) => channels)
  const isNew = all.every(({ confirmed }) => !confirmed)
  // A log that gives each row's unit leaves nothing to choose.
  return files
    .filter(({ log }) => !log?.units.length)
    .flatMap((file) =>
      file.channels.map((channel) =>
        rowFor(channel, file, isNew && (all.length === 1 || Boolean(channel.kind))),
      ),
    )
}

export const impliedKind = (unit: Unit | null) => unit && UNITS[unit].kind

const kindOf = ({ unit, kind }: ChannelRow) => impliedKind(unit) ?? kind

export function needsRate(rows: ChannelRow[]): boolean {
  const used = rows.filter(({ used }) => used)
  return (used.length > 0 ? used : rows).some(
    ({ channel, holds }) => holds === 'waveform' && channel.rate === null,
  )
}

export const needsScaling = (rows: ChannelRow[]) =>
  rows.some(({ used, holds, channel }) => used && holds === 'spectrum' && !channel.scaling)

/** What the user has still to say, or null if the reading is complete. */
export function stillMissing(rows: ChannelRow[], rateHz: number | null): string | null {
  const used = rows.filter(({ used }) => used)
  if (used.length === 0) return 'Tick the channels to read.'
  for (const row of used) {
    const channel = `“${row.channel.name}”`
    if (!row.name.trim()) return `Give ${channel} a sensor name.`
    if (!row.unit) return `Choose the unit of ${channel}.`
    if (!kindOf(row)) return `Choose what ${channel} measures.`
    if (!row.source.trim()) return `Say how to find ${channel} in each file.`
  }
  const named = used.filter(({ holds }) => holds !== 'log')
  if (new Set(named.map(({ name }) => name.trim().toLowerCase())).size < named.length) {
    return 'Give each sensor a name of its own.'
  }
  return needsRate(rows) && !(Number(rateHz) > 0) ? 'State the sample rate.' : null
}

/** The file explains itself and the user has changed nothing, so others may explain themselves too. */
function isAsWritten({ channel, used, name, source, kind }: ChannelRow): boolean {
  if (!used) return !channel.kind && (channel.unit !== null || channel.foreignUnit)
  const isFoundAlike = source === channel.name || source === String(channel.source)
  return (
    kind === channel.kind &&
    kind !== null &&
    name === channel.name &&
    isFoundAlike &&
    !channel.confirmed
  )
}

/**
 * For rows of which nothing is still missing. A typed rate or scaling is offered again only for
 * channels that were stated, but a manifest's files may each have channels of their own.
 */
export function readingOf(rows: ChannelRow[], rateHz: number | null, isManifest = false): Reading {
  const isTyped = needsRate(rows) || needsScaling(rows)
  const channels = rows
    .filter(({ used }) => used)
    .map((row) => ({ source: row.source, name: row.name, kind: kindOf(row)!, unit: row.unit! }))
  return {
    rateHz: needsRate(rows) ? rateHz! : undefined,
    channels: rows.every(isAsWritten) && (isManifest || !isTyped) ? undefined : channels,
  }
}

export const SCALING_CHOICES = [
  ['rms', 'RMS'],
  ['peak', 'Peak'],
  ['peak-to-peak', 'Peak to peak'],
] as const
