import { UserError } from '../user-error.ts'
import { combine, type Facts } from './combine.ts'
import { checkLimit } from './limits.ts'
import type { Heading, OpenedFile, Stretch } from './recording.ts'
import type { Cursor } from './sample-types.ts'
import { parseUnit } from './units.ts'

/** Of all the file's channels together, since wanted ones may be interleaved with the rest. */
const STRETCH_SAMPLES = 1 << 19
const MOST_LISTED = 8

/** A channel of an instrument's file, not yet read. */
export interface Series {
  name: string
  statedUnit: string | null
  rateHz: number | null
  length: number
  /** Where the file lists the time of each sample. */
  times?: Times
  open(): Cursor
}

export interface Times {
  length: number
  secondsPerTick: number | null
  placeOf(index: number): string
  open(): Cursor
}

export function openSeries(facts: Facts, series: Series[]): Promise<OpenedFile> {
  checkLimit(series.length, 'channels')
  const block = Math.floor(STRETCH_SAMPLES / series.length)
  const headings = headingsOf(series)
  const parts = new Map<Times | undefined, OpenedFile>()
  for (const times of new Set(series.map((one) => one.times))) {
    const read = (wanted: Heading[]) => {
      const chosen = wanted.map(({ source }) => series[source - 1])
      return stretchesOf(chosen, times, block)
    }
    parts.set(times, { time: null, rpm: null, ...facts, headings, read })
  }
  const members = series.map(({ times }, at) => ({
    part: parts.get(times)!,
    heading: headings[at],
  }))
  return combine(facts, members)
}

/** Names that several channels share get their number. */
export function headingsOf(channels: Pick<Series, 'name' | 'statedUnit' | 'rateHz'>[]): Heading[] {
  const namesakes = Map.groupBy(channels, ({ name }) => name)
  return channels.map(({ name, statedUnit, rateHz }, index) => {
    const isOwn = name !== '' && namesakes.get(name)!.length === 1
    return {
      name: isOwn ? name : `${name} channel ${index + 1}`.trim(),
      source: index + 1,
      unit: statedUnit === null ? null : parseUnit(statedUnit),
      statedUnit,
      rateHz,
    }
  })
}

/** `held` describes what the file has instead. */
export function noWaveform(held: string[], remedy: string): UserError {
  const distinct = [...new Set(held)]
  const more = distinct.length > MOST_LISTED ? ` and ${distinct.length - MOST_LISTED} more` : ''
  const listed = distinct.slice(0, MOST_LISTED).join(', ') || 'no data'
  return new UserError(`The file holds no waveform: it has ${listed}${more}.`, remedy)
}

/** The fastest channel brings `block` samples a stretch, and slower ones keep pace in time. */
function* stretchesOf(
  chosen: Series[],
  times: Times | undefined,
  block: number,
): Generator<Stretch> {
  const readers = chosen.map((series) => ({ ...series, next: series.open(), done: 0 }))
  const nextTicks = times?.open()
  const longest = Math.max(times?.length ?? 1, ...chosen.map(({ length }) => length))
  let seconds = 0
  for (let first = 0, share = 0; share < 1; first += block) {
    const unfinished = readers.filter(({ done, length }) => done < length)
    seconds += block / Math.max(0, ...unfinished.map(({ rateHz }) => rateHz ?? 0))
    const samples = readers.map((reader) => {
      const { rateHz, length, done } = reader
      const due = rateHz && !times ? Math.round(seconds * rateHz) : Infinity
      const values = new Float32Array(Math.min(due, length, done + block) - done)
      reader.next(values)
      reader.done += values.length
      return values
    })
    const ticks = new Float64Array(times ? Math.min(block, longest - first) : 0)
    nextTicks?.(ticks)
    const shares = readers.map(({ done, length }) => (done + 1) / (length + 1))
    share = times ? (first + ticks.length) / longest : Math.min(1, ...shares)
    yield { samples, timeline: times ? timelineOf(times, ticks, first) : null, share }
  }
}

function timelineOf({ secondsPerTick, placeOf }: Times, ticks: Float64Array, first: number) {
  return { ticks, secondsPerTick, placeOf: (index: number) => placeOf(first + index) }
}
