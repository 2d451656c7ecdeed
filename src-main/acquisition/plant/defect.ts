import { largest } from '../../signal/statistics.ts'
import { FAULTS, MACHINE_CLASSES, ordersOf, type Direction, type Fault } from '../../vocabulary.ts'
import { scatter } from '../gearbox/chance.ts'
import { faultShape } from '../gearbox/drivetrain.ts'
import { BEARING_PARTS, isOfBearing } from '../gearbox/faults.ts'
import { strikingOf, type Striking } from '../gearbox/impacts.ts'
import type { Dice } from '../scenes/dice.ts'
import type { Design, Point } from './design.ts'
import { dutyAt, type Duty } from './duty.ts'
import { bearingDuty, healthyAcceleration, rmsOf, throughFrame, type Line } from './healthy.ts'

const SHAFT_FAULTS = ['unbalance', 'misalignment', 'looseness'] as const
type ShaftFault = (typeof SHAFT_FAULTS)[number]

/** These machines have no gears. */
export const ROUTE_FAULTS = [...FAULTS.filter(isOfBearing), ...SHAFT_FAULTS]
export type RouteFault = (typeof ROUTE_FAULTS)[number]

/** A fault reaches size 1, which an analyst would plainly call out, at this visit of its growth. */
const PLAIN_VISIT = 5
const GROWTH_EXPONENT = 2.2

/** What a fault of size 1 adds at its strongest point, in shares of the limit between zones B and C. */
const SHAFT_VELOCITY = [1.1, 1.7] as const
const BEARING_VELOCITY = [0.05, 0.2] as const

/** At three a turn, a blow of size 1 equals a millisecond of this many times the healthy noise. */
const BLOW_HEIGHT = [5.5, 9] as const

const RADIAL = { horizontal: 0.85, vertical: 1, axial: 0.5 }

const ACROSS: Record<ShaftFault, Record<Direction, number>> = {
  unbalance: { horizontal: 1, vertical: 0.6, axial: 0.2 },
  misalignment: { horizontal: 0.75, vertical: 0.55, axial: 1 },
  looseness: { horizontal: 0.6, vertical: 1, axial: 0.25 },
}

/** The share that reaches the next bearing: along one rotor, and across the coupling. */
const PASSING = {
  unbalance: [0.7, 0.35],
  misalignment: [0.4, 0.8],
  looseness: [0.4, 0.35],
  impacts: [0.25, 0.12],
} as const

export interface Defect {
  fault: Fault
  /** The first visit at which it is there. */
  onset: number
  /** Where it is strongest. */
  bearing: number
  /** Those at which an analyst would rightly place it. */
  sensors: string[]
  /** The velocity that it adds at a point, in mm/s. */
  lines(point: Point, duty: Duty, size: number): Line[]
  /** Null where nothing strikes. `heightG` is a blow's RMS, were it to last a millisecond. */
  blows: { striking: Striking; heightG(point: Point, duty: Duty, size: number): number } | null
}

/** 0 before the onset, then from what nobody could see to 1 at the fifth visit, and on. */
export const sizeAt = ({ onset }: Defect, visit: number) =>
  (Math.max(0, visit - onset + 1) / PLAIN_VISIT) ** GROWTH_EXPONENT

export function drawDefect(design: Design, fault: RouteFault, onset: number, dice: Dice): Defect {
  const bearing = fault === 'misalignment' ? 1 + dice.below(2) : dice.below(4)
  const place = placeOf(fault, bearing)
  const sensors = design.points.filter((at) => place.includes(at.bearing)).map((at) => at.sensor)
  const signs = isOfBearing(fault)
    ? bearingSigns(design, BEARING_PARTS[fault], bearing, dice)
    : shaftSigns(design, fault, bearing, dice)
  return { fault, onset, bearing, sensors, ...signs }
}

/** Unbalance belongs to a rotor and misalignment to the coupling, and each lies between two bearings. */
function placeOf(fault: RouteFault, bearing: number): number[] {
  if (fault === 'unbalance') return bearing < 2 ? [0, 1] : [2, 3]
  return fault === 'misalignment' ? [1, 2] : [bearing]
}

function bearingSigns(
  design: Design,
  part: Parameters<typeof strikingOf>[0],
  bearing: number,
  dice: Dice,
) {
  const striking = strikingOf(part, ordersOf(design.bearings[bearing]), dice)
  const reach = reachFrom(bearing, PASSING.impacts, RADIAL, dice)
  const shape = [1, 0.6, 0.35].map((level, at) => [(at + 1) * striking.order, level])
  const lines = linesOf(design, shape, reach, dice.between(...BEARING_VELOCITY))
  // Rare blows, such as a cage's, must be harder to be as plain.
  const height = dice.between(...BLOW_HEIGHT) * (3 / striking.order) ** 0.2
  return {
    // A spall shows in the velocity only when it has grown.
    lines: (point: Point, duty: Duty, size: number) => lines(point, duty, size ** 2 * duty.speed),
    blows: blowsOf(design, striking, bearing, reach, height),
  }
}

function shaftSigns(design: Design, fault: ShaftFault, bearing: number, dice: Dice) {
  const reach = reachFrom(bearing, PASSING[fault], ACROSS[fault], dice)
  const lines = linesOf(design, faultShape(fault, dice), reach, dice.between(...SHAFT_VELOCITY))
  const drivenBy = ({ speed, load }: Duty) =>
    fault === 'misalignment' ? speed * (0.7 + 0.3 * load) : speed ** design.rotorExponent
  // A loose part lands once a turn, more softly than a ball strikes a spall.
  const landing = { order: 1, loading: () => 1 }
  const heard = reachFrom(bearing, PASSING.impacts, RADIAL, dice)
  return {
    lines: (point: Point, duty: Duty, size: number) => lines(point, duty, size * drivenBy(duty)),
    blows:
      fault === 'looseness'
        ? blowsOf(design, landing, bearing, heard, dice.between(1.5, 3.5))
        : null,
  }
}

type Reach = (point: Point) => number

function reachFrom(
  source: number,
  [alongRotor, acrossCoupling]: readonly [number, number],
  across: Record<Direction, number>,
  dice: Dice,
): Reach {
  const steps = [alongRotor, acrossCoupling, alongRotor].map((step) => step * scatter(dice, 0.08))
  return ({ bearing, direction }) =>
    steps
      .slice(Math.min(source, bearing), Math.max(source, bearing))
      .reduce((reach, step) => reach * step, across[direction])
}

/** At the nominal duty and a gain of 1, the strongest point reads `share` of the B/C limit. */
function linesOf(design: Design, shape: number[][], reach: Reach, share: number) {
  const linesAt = (point: Point, { shaftHz }: Duty, gain: number) =>
    throughFrame(
      point,
      shape.map(([order, level]) => ({ hz: order * shaftHz, level: gain * reach(point) * level })),
    )
  const strongest = largest(design.points.map((point) => rmsOf(linesAt(point, dutyAt(design), 1))))
  const scale = (share * MACHINE_CLASSES[design.machineClass].limits[1]) / strongest
  return (point: Point, duty: Duty, gain: number) => linesAt(point, duty, scale * gain)
}

function blowsOf(
  design: Design,
  striking: Striking,
  bearing: number,
  reach: Reach,
  height: number,
) {
  const noiseG = largest(
    design.points
      .filter((point) => point.bearing === bearing)
      .map((point) => healthyAcceleration(design, point, dutyAt(design)).noise),
  )
  const heightG = (point: Point, duty: Duty, size: number) =>
    height * noiseG * size * reach(point) * bearingDuty(duty)
  return { striking, heightG }
}
