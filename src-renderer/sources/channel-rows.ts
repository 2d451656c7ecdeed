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
}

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

function rowFor(channel: PreviewChannel, file: string, usedByDefault: boolean): ChannelRow {
  const { confirmed } = channel
  const stated = channel.foreignUnit ? 'unknown' : channel.unit
  const source = proposeSource(channel, file)
  return {
    channel,
    used: confirmed !== null || usedByDefault,
    source: confirmed?.source ?? source,
    name:
      confirmed?.name ??
      (source.includes('*') ? source.replace(/[_.\s]*\*[_.\s]*/, ' ').trim() : channel.name),
    unit: stated ?? confirmed?.unit ?? null,
    unitFixed: stated !== null,
    kind: confirmed?.kind ?? null,
  }
}

/** A unit comes from the file or from what the user confirmed for this asset, and is never guessed. */
export function channelRows({ files }: Preview): ChannelRow[] {
  const all = files.flatMap(({ channels }) => channels)
  const isNew = all.every(({ confirmed }) => !confirmed)
  return files.flatMap(({ file, channels }) =>
    channels.map((channel) => {
      const evident = all.length === 1 || impliedKind(channel.unit) !== null
      return rowFor(channel, file, isNew && evident)
    }),
  )
}

export const impliedKind = (unit: Unit | null) => unit && UNITS[unit].kind

const kindOf = ({ unit, kind }: ChannelRow) => impliedKind(unit) ?? kind

export function needsRate(rows: ChannelRow[]): boolean {
  const used = rows.filter(({ used }) => used)
  return (used.length > 0 ? used : rows).some(({ channel }) => channel.rate === null)
}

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
  if (new Set(used.map(({ name }) => name.trim().toLowerCase())).size < used.length) {
    return 'Give each sensor a name of its own.'
  }
  return needsRate(rows) && !(Number(rateHz) > 0) ? 'State the sample rate.' : null
}

/** For rows of which nothing is still missing. */
export function readingOf(rows: ChannelRow[], rateHz: number | null): Reading {
  return {
    rateHz: needsRate(rows) ? rateHz! : undefined,
    channels: rows
      .filter(({ used }) => used)
      .map((row) => ({ source: row.source, name: row.name, kind: kindOf(row)!, unit: row.unit! })),
  }
}
