import { frameGain, type Design, type Point } from './design.ts'
import type { Duty } from './duty.ts'

/** The flow at which the vanes meet it smoothly. */
const BEST_FLOW = 0.9

export interface Line {
  hz: number
  /** Its RMS. */
  level: number
}

/** The velocity at a point, where a machine's residual unbalance gives about 1. */
export function healthyVelocity(design: Design, point: Point, duty: Duty) {
  const { levels, vanes, rotorExponent, thermalBow } = design
  const { speed, load, shaftHz, supplyHz } = duty
  const { gains } = point
  const rotor = gains.rotor * speed ** rotorExponent * (1 + thermalBow * (load - 1))
  // A coupling's reaction follows the torque that it carries.
  const coupling = gains.coupling * speed * (0.6 + 0.4 * load)
  const hydraulic = speed ** 2 * roughnessOfFlow(duty)
  const lines = [
    ...levels.shaftOrders.map((level, at) => ({
      hz: (at + 1) * shaftHz,
      level: level * (at === 0 ? rotor : coupling),
    })),
    ...[1, 0.25, 0.08].map((share, at) => ({
      hz: (at + 1) * vanes * shaftHz,
      level: share * levels.vanePass * gains.vanes * hydraulic,
    })),
    // A drive holds the flux steady, so the stator's pull does not grow with the speed.
    { hz: 2 * supplyHz, level: levels.twiceLine * gains.magnetic * (0.8 + 0.2 * load) },
  ]
  return {
    lines: throughFrame(point, lines),
    /** The RMS of turbulence, which rings the frame at its own frequencies. */
    flow: levels.flow * gains.flow * hydraulic,
  }
}

/** The acceleration at a point above about 1 kHz, in g. */
export function healthyAcceleration(design: Design, point: Point, duty: Duty) {
  const { rollingG, rotorBars, switchingHz } = design
  const { speed, load, shaftHz, supplyHz } = duty
  const magnetic = rollingG * point.gains.magnetic
  const barPass = [-1, 0, 1].map((side) => ({
    hz: rotorBars * shaftHz + 2 * side * supplyHz,
    level: magnetic * load * (side === 0 ? 0.25 : 0.1),
  }))
  const switching =
    switchingHz === null
      ? []
      : [-1, 1].map((side) => ({ hz: switchingHz + 2 * side * supplyHz, level: 0.3 * magnetic }))
  const hiss = 0.5 * rollingG * point.gains.flow * speed ** 2 * roughnessOfFlow(duty)
  return {
    lines: [...barPass, ...switching],
    /** The RMS of rolling and of the flow, which ring the housing. */
    noise: Math.hypot(rollingG * point.gains.rolling * bearingDuty(duty), hiss),
  }
}

/** How hard a bearing's elements roll and strike, as a share of the nominal. */
export const bearingDuty = ({ speed, load }: Duty) => speed ** 1.2 * Math.sqrt(0.6 + 0.4 * load)

const roughnessOfFlow = ({ flow }: Duty) => 1 + 5 * (flow - BEST_FLOW) ** 2

export const throughFrame = (point: Point, lines: Line[]): Line[] =>
  lines.map(({ hz, level }) => ({ hz, level: level * frameGain(point, hz) }))

export const rmsOf = (lines: Line[], noise = 0) =>
  Math.hypot(noise, ...lines.map(({ level }) => level))
