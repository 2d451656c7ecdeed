import { UserError } from '../user-error.ts'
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
  secondsPerTick: number | null
  placeOf(index: number): string
  open(): Cursor
}

type Facts = Pick<OpenedFile, 'format'> & Partial<Pick<OpenedFile, 'time' | 'rpm'>>

export function openSeries({ format, time, rpm }: Facts, series: Series[]): OpenedFile {
  checkLimit(series.length, 'channels')
  const block = Math.floor(STRETCH_SAMPLES / series.length)
  return {
    format,
    time: time ?? null,
    rpm: rpm ?? null,
    headings: headingsOf(series),
    read(wanted) {
      const chosen = wanted.map(({ source }) => series[source - 1])
      return stretchesOf(chosen, block)
    },
  }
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
function* stretchesOf(chosen: Series[], block: number): Generator<Stretch> {
  const cursors = chosen.map((series) => series.open())
  const done = chosen.map(() => 0)
  const times = chosen.every((one) => one.times === chosen[0].times) ? chosen[0]?.times : undefined
  const nextTicks = times?.open()
  const isOpen = (slot: number) => done[slot] < chosen[slot].length
  let seconds = 0
  do {
    const fastest = Math.max(...chosen.map(({ rateHz }, slot) => (isOpen(slot) && rateHz) || 0))
    seconds += block / fastest
    const first = done[0]
    const samples = chosen.map(({ rateHz, length }, slot) => {
      const due = rateHz && !times ? Math.round(seconds * rateHz) : Infinity
      const values = new Float32Array(Math.min(due, length, done[slot] + block) - done[slot])
      cursors[slot](values)
      done[slot] += values.length
      return values
    })
    if (!times || !nextTicks) {
      yield { samples, timeline: null }
      continue
    }
    const ticks = new Float64Array(samples[0].length)
    nextTicks(ticks)
    const placeOf = (index: number) => times.placeOf(first + index)
    yield { samples, timeline: { ticks, secondsPerTick: times.secondsPerTick, placeOf } }
  } while (chosen.some((_, slot) => isOpen(slot)))
}
