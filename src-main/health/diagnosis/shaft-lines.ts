import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { MACHINE_CLASSES, unitFactor } from '../../vocabulary.ts'
import type { Unit } from '../../vocabulary.ts'
import { largest, range, sum } from '../../signal/statistics.ts'
import { hertz, type Candidate } from './candidate.ts'
import type { Rotation } from './other-sources.ts'
import { MAINS_HZ } from './speed.ts'

/** Whole and half orders from 0.5 to 10. */
const ORDERS = range(20).map((index) => (index + 1) / 2)
const SURE_LINE = 10

/** Its B/C limit is the middle one, and stands in where the class is not known. */
const USUAL_CLASS = 'medium-rigid'

/** The share of that limit which the shaft's lines must reach together. A smooth machine has no such fault. */
const WHOLE_SHARE = 0.75

/** Once a turn stands alone while each of the next three harmonics is under this share of it. */
const BESIDE_FIRST = 0.5

/** A harmonic belongs to a rattle if its acceleration is this share of the strongest low one's. */
const RATTLE_SHARE = 0.15
/** With less than this share of the first harmonic's velocity in the rest, it is an unbalance. */
const RATTLE_BESIDE_FIRST = 0.22
/** A half order counts from this share of the strongest line's velocity or acceleration. */
const HALF_ORDER_SHARE = 0.08

/** One higher harmonic this far above the first two is blades, vanes or a resonance. */
const LONE_HARMONIC = 2

/** Without a unit, only a pattern that holds this share of the record's power is named. */
const DOMINANT_SHARE = 0.5
/** Otherwise it has this strength, which only growth from a baseline makes enough. */
const UNSCALED_STRENGTH = 0.5

export interface ShaftSetting extends Rotation {
  unit: Unit
  /** Of the whole record, in its unit. */
  rms: number
  limitMmPerS: number | null
}

interface OrderLine extends Line {
  order: number
  /** RMS in mm/s. Without a unit, the record is taken as an acceleration and only ratios count. */
  velocity: number
}

export const hasVelocity = (unit: Unit) =>
  (unitFactor(unit, 'mm/s²') ?? unitFactor(unit, 'mm/s')) !== null

/** The shaft's own lines, which unbalance, misalignment and looseness are told from. */
export interface ShaftLines {
  lines: OrderLine[]
  /** The whole orders in a span. */
  harmonics(from: number, to: number): OrderLine[]
  velocityAt(order: number): number
  /** Which of these patterns they make. A rattle has any harmonic, so it rules the other out. */
  rattles: boolean
  onceATurn: boolean
  candidate(sign: Sign): Candidate
}

interface Sign {
  /** The lines that are held against the limit, and those that are marked on the spectrum. */
  weighed: OrderLine[]
  shown: OrderLine[]
  /** The share of the B/C limit that the weighed lines must reach. */
  limitShare: number
  words: string
}

/** Null where the shaft has no lines, or its strongest is not the shaft's doing. */
export function shaftLines(direct: LineSpectrum, setting: ShaftSetting): ShaftLines | null {
  const lines = orderLines(direct, setting)
  const velocityAt = (order: number) => lines.find((line) => line.order === order)?.velocity ?? 0
  const [first, second] = [velocityAt(1), velocityAt(2)]
  const strongest = largest(lines.map(({ velocity }) => velocity))
  if (lines.length === 0 || strongest > LONE_HARMONIC * Math.max(first, second)) return null

  const rattles = isRattle(lines)
  return {
    lines,
    harmonics: (from, to) =>
      lines.filter(({ order }) => order >= from && order <= to && Number.isInteger(order)),
    velocityAt,
    rattles,
    onceATurn: !rattles && largest([2, 3, 4].map(velocityAt)) < BESIDE_FIRST * first,
    candidate: (sign) => candidateOf(sign, lines, setting),
  }
}

function orderLines(direct: LineSpectrum, { shaftHz, othersHz, unit }: ShaftSetting): OrderLine[] {
  const fromVelocity = unitFactor(unit, 'mm/s')
  const fromAcceleration = unitFactor(unit, 'mm/s²') ?? 1
  return ORDERS.flatMap((order) => {
    const reachHz = Math.max(direct.resolutionHz / 2, 0.002 * order * shaftHz)
    const line = direct.lineAt(order * shaftHz, reachHz)
    const isAnother = othersHz.some((hz) => Math.abs(hz - line.hz) <= reachHz)
    if (line.prominence < SURE_LINE || isAnother || isHum(direct, order * shaftHz)) return []
    const factor = fromVelocity ?? fromAcceleration / (2 * Math.PI * line.hz)
    return [{ ...line, order, velocity: (factor * line.amplitude) / Math.SQRT2 }]
  })
}

/** A two-pole motor turns just below the mains, so its first two harmonics lie on the flank of a hum. */
function isHum({ lineAt, resolutionHz }: LineSpectrum, expectedHz: number): boolean {
  const { hz } = lineAt(expectedHz, 2 * resolutionHz)
  const isMoved = Math.abs(hz - expectedHz) > resolutionHz / 4
  const humsHz = MAINS_HZ.flatMap((mains) => [mains, 2 * mains])
  return isMoved && humsHz.some((humHz) => Math.abs(hz - humHz) < Math.abs(hz - expectedHz) / 3)
}

/** A series of harmonics that goes on past the third, or a shorter series with half orders between. */
function isRattle(lines: OrderLine[]): boolean {
  const accelerationOf = ({ velocity, order }: OrderLine) => velocity * order
  const whole = lines.filter(({ order }) => Number.isInteger(order))
  const low = whole.filter(({ order }) => order <= 3)
  const acceleration = largest(low.map(accelerationOf))
  const velocity = largest(low.map((line) => line.velocity))
  const strong = whole.filter((line) => accelerationOf(line) >= RATTLE_SHARE * acceleration)
  const halves = lines.filter(
    (line) =>
      !whole.includes(line) &&
      Math.max(line.velocity / velocity, accelerationOf(line) / acceleration) >= HALF_ORDER_SHARE,
  )
  const high = strong.filter(({ order }) => order > 3)
  // Blades or vanes make one high harmonic and its double, with nothing between.
  const upper = high.length === 2 && high[1].order === 2 * high[0].order ? 1 : high.length
  const first = lines.find(({ order }) => order === 1)?.velocity ?? 0
  const rest = Math.hypot(...lines.filter(({ order }) => order !== 1).map((line) => line.velocity))
  if (rest < RATTLE_BESIDE_FIRST * first) return false
  // A misalignment may reach the fifth harmonic too, but then the first is seldom the strongest.
  if (upper >= (first === velocity ? 2 : 3)) return true
  return strong.length >= 3 && halves.length > 0 && upper + halves.length >= 2
}

function candidateOf(
  { weighed, shown, limitShare, words }: Sign,
  all: OrderLine[],
  { unit, rms, limitMmPerS, shaftHz }: ShaftSetting,
): Candidate {
  const limit = limitMmPerS ?? MACHINE_CLASSES[USUAL_CLASS].limits[1]
  const whole = Math.hypot(...all.map(({ velocity }) => velocity)) / (WHOLE_SHARE * limit)
  const dominates = sum(all.map(({ amplitude }) => amplitude ** 2 / 2)) >= DOMINANT_SHARE * rms ** 2

  const velocity = Math.hypot(...weighed.map((line) => line.velocity))
  const scaled = hasVelocity(unit)
  // A sound machine's spectrum has the shape of an unbalance, so that needs a scale.
  const unscaled = dominates && weighed[0].order !== 1 ? 1 : UNSCALED_STRENGTH
  const which = weighed[0].order === 1 ? 'that line holds' : 'the lines besides 1× hold'
  const size = scaled ? `; ${which} ${velocity.toFixed(1)} mm/s RMS` : ''
  return {
    strength: scaled ? Math.min(whole, velocity / (limitShare * limit)) : unscaled,
    // One spectrum has no phase, which is what tells these faults from a bent shaft or a resonance.
    ceiling: limitMmPerS ? 0.85 : 0.8,
    growingHz: weighed.map(({ hz }) => hz),
    evidence: {
      spectrum: scaled ? 'velocity' : 'acceleration',
      bandHz: null,
      lines: shown.map(({ order, hz }) => ({ label: `${order}×`, hz })),
      summary: `${words} (1× is ${hertz(shaftHz)})${size}.`,
    },
  }
}
