import { UNITS } from '../../vocabulary.ts'
import { isNumber, readNumber } from '../number.ts'
import type { ScaledHeading } from '../recording.ts'
import type { LogLayout } from './layout.ts'
import { instantReader } from './times.ts'

export interface StatedRate {
  rateHz?: number
  /** It was stated for this very file, and not for a whole folder or an earlier import. */
  isOwnRate?: boolean
}

/** More negative values than this are a signal's samples, and not a logger's mark for "no value". */
export const MOST_NEGATIVE_SHARE = 0.1
/** A logger has only a mark or two, such as -9999, however often it writes them. */
const MOST_MARKS = 2
/** Rows may be stamped early or late by this share of a step. */
const JITTER = 0.05
/** The other steps may be gaps, which the waveform's reader then reports. */
const LEAST_EVEN_SHARE = 0.9

const LEVEL_KINDS: unknown[] = ['vibration', 'displacement', 'sound', 'current']

/**
 * Whether a table that is dated like a log holds samples. Its first rows must be evenly spaced, and
 * either its own stated rate or values that no overall level can take must say so.
 */
export function isSlowWaveform(
  layout: LogLayout,
  headings: ScaledHeading[],
  { rateHz, isOwnRate }: StatedRate,
): boolean {
  const stepMs = evenStep(layout)
  if (stepMs === null) return false
  const fitsRate = rateHz !== undefined && isNear(1000 / rateHz, stepMs)
  if (fitsRate && isOwnRate) return true
  if (layout.keys.sensor >= 0 || headings.some(({ scaling }) => scaling)) return false
  const kindOf = ({ unit }: ScaledHeading) => unit && UNITS[unit].kind
  const swings = ({ source }: ScaledHeading) => isSigned(layout, source - 1)
  const levels = headings.filter((one) => LEVEL_KINDS.includes(kindOf(one)))
  if (!fitsRate) return levels.length > 0 && levels.every(swings)
  return (levels.length > 0 ? levels : headings.filter((one) => !kindOf(one))).some(swings)
}

const isNear = (ms: number, stepMs: number) => Math.abs(ms - stepMs) <= JITTER * stepMs

function evenStep({ examples, timeOf }: LogLayout): number | null {
  // The order of day and month changes only the steps past midnight.
  for (const order of ['day-first', 'month-first'] as const) {
    const times = examples.map(timeOf).map(instantReader('', order))
    const steps = times.slice(1).map((time, at) => time - times[at])
    const forward = steps.filter((step) => step > 0).sort((a, b) => a - b)
    const usual = forward[forward.length >> 1]
    const even = forward.filter((step) => isNear(step, usual)).length
    if (even > 0 && even >= LEAST_EVEN_SHARE * steps.length) return usual
  }
  return null
}

function isSigned({ examples, mark }: LogLayout, column: number): boolean {
  const values = examples
    .map((row) => row[column] ?? '')
    .filter(isNumber)
    .map((cell) => readNumber(cell, mark))
  const negative = values.filter((value) => value < 0)
  return (
    negative.length > MOST_NEGATIVE_SHARE * values.length && new Set(negative).size > MOST_MARKS
  )
}
