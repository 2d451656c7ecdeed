import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { MACHINE_CLASSES, unitFactor } from '../../vocabulary.ts'
import type { Direction, Fault, Unit } from '../../vocabulary.ts'
import { largest, range, sum } from '../../signal/statistics.ts'
import type { Rotation } from './other-sources.ts'
import { MAINS_HZ } from './speed.ts'
import { hertz, type Suspicion } from './suspicion.ts'

/** Whole and half orders from 0.5 to 10. */
const ORDERS = range(20).map((index) => (index + 1) / 2)
const SURE_LINE = 10

/** Its B/C limit is the middle one, and stands in where the class is not known. */
const USUAL_CLASS = 'medium-rigid'

/** The share of the B/C limit that each pattern's own lines must reach. */
const LIMIT_SHARES = { unbalance: 0.9, misalignment: 0.5, looseness: 0.4 }
/** And that which all the shaft's lines must reach together. A smooth machine has no such fault. */
const WHOLE_SHARE = 0.75

/** The second harmonic's velocity over the first's: at least this, or below that. */
const MISALIGNED_RATIO = 0.4
const UNBALANCED_RATIO = 0.5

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
  direction: Direction | null
  limitMmPerS: number | null
}

interface OrderLine extends Line {
  order: number
  /** RMS in mm/s. Without a unit, the record is taken as an acceleration and only ratios count. */
  velocity: number
}

export const hasVelocity = (unit: Unit) =>
  (unitFactor(unit, 'mm/s²') ?? unitFactor(unit, 'mm/s')) !== null

export function shaftSuspicions(direct: LineSpectrum, setting: ShaftSetting): Suspicion[] {
  const lines = orderLines(direct, setting)
  const velocityAt = (order: number) => lines.find((line) => line.order === order)?.velocity ?? 0
  const [first, second] = [velocityAt(1), velocityAt(2)]
  const strongest = largest(lines.map(({ velocity }) => velocity))
  if (lines.length === 0 || strongest > LONE_HARMONIC * Math.max(first, second)) return []

  const suspect = suspecting(lines, setting)
  const upTo = (order: number) =>
    lines.filter((line) => line.order <= order && Number.isInteger(line.order))
  if (isRattle(lines)) {
    const beyondFirst = lines.filter(({ order }) => order !== 1)
    const words = 'A long series of shaft harmonics shows that something rattles'
    return [suspect('looseness', beyondFirst, lines, words)]
  }

  const found: Suspicion[] = []
  const higher = upTo(4).filter(({ order }) => order > 1)
  if (second >= MISALIGNED_RATIO * first) {
    const words = 'The shaft is strained twice in each turn'
    found.push(suspect('misalignment', higher, upTo(4), words))
  }
  if (largest([0, ...higher.map(({ velocity }) => velocity)]) < UNBALANCED_RATIO * first) {
    // An unbalance pulls outward. Along the shaft, once a turn is an angle at the coupling.
    found.push(
      setting.direction === 'axial'
        ? suspect(
            'misalignment',
            upTo(1),
            upTo(2),
            'The shaft is pushed along its axis once in each turn',
            0.9,
          )
        : suspect(
            'unbalance',
            upTo(1),
            upTo(1),
            'Nearly all of the shaft’s vibration is once a turn',
          ),
    )
  }
  return found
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

function suspecting(all: OrderLine[], { unit, rms, limitMmPerS, shaftHz }: ShaftSetting) {
  const limit = limitMmPerS ?? MACHINE_CLASSES[USUAL_CLASS].limits[1]
  const whole = Math.hypot(...all.map(({ velocity }) => velocity)) / (WHOLE_SHARE * limit)
  const dominates = sum(all.map(({ amplitude }) => amplitude ** 2 / 2)) >= DOMINANT_SHARE * rms ** 2

  return (
    fault: Fault & keyof typeof LIMIT_SHARES,
    weighed: OrderLine[],
    shown: OrderLine[],
    words: string,
    limitShare = LIMIT_SHARES[fault],
  ): Suspicion => {
    const velocity = Math.hypot(...weighed.map((line) => line.velocity))
    const scaled = hasVelocity(unit)
    // A sound machine's spectrum has the shape of an unbalance, so that needs a scale.
    const unscaled = dominates && weighed[0].order !== 1 ? 1 : UNSCALED_STRENGTH
    const which = weighed[0].order === 1 ? 'that line holds' : 'the lines besides 1× hold'
    const size = scaled ? `; ${which} ${velocity.toFixed(1)} mm/s RMS` : ''
    return {
      fault,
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
}
