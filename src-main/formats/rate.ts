import { UserError } from '../user-error.ts'
import { SAME_RATE } from '../vocabulary.ts'
import { asPackets } from './packets.ts'
import type { Timeline } from './recording.ts'

/** A time column that fixes the rate less well than this does not give one. */
const TOO_COARSE = 0.01
/** A longer step in milliseconds would mean under 250 kHz, and a shorter one may be in days. */
const SURELY_SECONDS = { from: 9e-7, to: 0.004 }
/** A spreadsheet, and MATLAB, write a date of this century as such a count of days. */
export const SPREADSHEET_DAYS = { from: 36_526, to: 73_051 }
const DAY_COUNTS = [SPREADSHEET_DAYS, { from: 730_486, to: 767_011 }]
/** Fewer odd steps than this are lost or doubled rows rather than a pattern of rounding. */
const FEWEST_ROUNDED_STEPS = { count: 4, share: 0.1 }

/** A timeline's shape, in its own ticks. */
interface Spacing {
  span: number
  step: number
  /** The last digit that the times were written to. */
  resolution: number
  /** How far a time strays from an even spacing, at most, and at which sample. */
  drift: { size: number; index: number }
  /** How many steps differ from `step` by half or more, and where the worst one ends. */
  odd: { count: number; index: number }
}

/** The one rate that the file's header, the user and the file's times all allow. */
export function settleRate(
  declaredHz: number | null,
  statedHz: number | null,
  times: Timeline | null,
): number | null {
  if (declaredHz && statedHz && Math.abs(statedHz / declaredHz - 1) > SAME_RATE) {
    throw new UserError(
      `The stated sample rate is ${statedHz} Hz, but the file says ${declaredHz} Hz.`,
      'Leave the rate out, or state the right one.',
    )
  }
  const claimedHz = declaredHz ?? statedHz
  // One time for all the rows dates the record, and says nothing of its rate.
  if (!times || times.ticks.every((tick) => tick === times.ticks[0])) return claimedHz
  const { timeline, rows } = asPackets(times)
  const steps = rows * (timeline.ticks.length - 1)
  const spacing = measure(timeline.ticks)
  const scales = possibleScales(timeline, spacing.step / rows)
  const mismatches = scales.map((seconds) =>
    claimedHz ? Math.abs(steps / claimedHz / seconds - spacing.span) : NaN,
  )
  const mismatch = Math.min(...mismatches)
  const fitsRounding = mismatch < 0.999 * spacing.resolution
  checkEven(timeline, spacing, fitsRounding)
  if (scales.length === 0) return claimedHz
  const uncertainty = (2 * spacing.drift.size) / spacing.span
  const measuredHz = roundest(rows / (spacing.step * scales[0]), Math.min(uncertainty, TOO_COARSE))
  if (!claimedHz) return scales.length === 1 && uncertainty <= TOO_COARSE ? measuredHz : null
  if (fitsRounding || mismatch / spacing.span <= SAME_RATE + uncertainty) return claimedHz
  throw new UserError(
    `The ${declaredHz ? "file's" : 'stated'} sample rate is ${claimedHz} Hz, but the time column gives ${measuredHz} Hz from ${timeline.placeOf(0)} on.`,
    declaredHz ? 'Correct or remove the wrong one.' : 'Leave the rate out, or state the right one.',
  )
}

/** What a tick may be, in seconds. None for a column that only counts the samples. */
function possibleScales({ secondsPerTick, ticks }: Timeline, step: number): number[] {
  if (secondsPerTick) return [secondsPerTick]
  const sinceEpoch = [1, 1e-3, 1e-6, 1e-9].filter((scale) => Math.abs(ticks[0] * scale - 2e9) < 1e9)
  if (sinceEpoch.length > 0) return sinceEpoch
  if (step === 1) return []
  const mayBeDays = DAY_COUNTS.some(({ from, to }) => ticks[0] > from && ticks[0] < to)
  if (mayBeDays || step < SURELY_SECONDS.from) return [1, 1e-3, 1e-6, 86_400]
  return step < SURELY_SECONDS.to ? [1] : [1, 1e-3, 1e-6]
}

function measure(ticks: Float64Array): Spacing {
  const span = ticks[ticks.length - 1] - ticks[0]
  const step = span / (ticks.length - 1)
  const drift = { size: 0, index: 1 }
  const odd = { count: 0, index: 1 }
  let worst = 0
  for (let index = 1; index < ticks.length; index++) {
    const size = Math.abs(ticks[index] - ticks[0] - index * step)
    if (size > drift.size) Object.assign(drift, { size, index })
    const excess = ticks[index] - ticks[index - 1] - step
    // Where a long step and a short one tie, the long one is the fault.
    const deviation = excess > 0 ? excess : -0.999 * excess
    if (deviation >= 0.499 * step) odd.count++
    if (deviation > worst) [worst, odd.index] = [deviation, index]
  }
  // Times written to significant digits are coarsest at the end that is further from zero.
  const far = Math.abs(ticks[0]) > Math.abs(ticks[0] + span) ? ticks.subarray(0, 50) : ticks
  return { span, step, drift, odd, resolution: lastDigit(far.subarray(-50), span) }
}

function lastDigit(ticks: Float64Array, span: number): number {
  for (let power = 0; power >= -12; power--) {
    const digit = 10 ** power
    const isMultiple = (tick: number) =>
      Math.abs(tick - Math.round(tick / digit) * digit) <= digit * 1e-4 + Math.abs(tick) * 4e-16
    if (digit <= span && ticks.every(isMultiple)) return digit
  }
  return 0
}

function checkEven({ ticks, placeOf }: Timeline, spacing: Spacing, fitsRounding: boolean): void {
  const { span, step, resolution, drift, odd } = spacing
  const mayBeRounded = drift.size <= resolution * 1.001
  const { count, share } = FEWEST_ROUNDED_STEPS
  const isRounded =
    mayBeRounded && (fitsRounding || odd.count >= Math.max(count, share * ticks.length))
  const remedy = 'Export a stretch that is evenly sampled: missing samples are never filled in.'
  if (!(span > 0) || (odd.count > 0 && !isRounded)) {
    const [from, to] = [ticks[odd.index - 1], ticks[odd.index]].map((tick) => tick.toPrecision(14))
    const fault = +to > +from ? 'has a gap' : +to < +from ? 'goes backwards' : 'stands still'
    throw new UserError(
      `The time column ${fault} at ${placeOf(odd.index)}, from ${+from} to ${+to}.`,
      mayBeRounded
        ? `${remedy} If the times are only rounded, state the exact rate (--rate HZ).`
        : remedy,
    )
  }
  if (drift.size > resolution + step + span * SAME_RATE) {
    throw new UserError(`The time column changes pace near ${placeOf(drift.index)}.`, remedy)
  }
}

/** The number of fewest digits within a share of `value`, so that 25599.98 becomes 25600. */
function roundest(value: number, share: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits))
    if (Math.abs(rounded - value) <= value * share) return rounded
  }
  return Number(value.toPrecision(9))
}
