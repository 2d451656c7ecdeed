import { clamp } from '../../signal/statistics.ts'
import type { Dice } from '../scenes/dice.ts'
import { LINE_HZ, type Design } from './design.ts'

/** A drive runs this far either side of the mains' frequency. */
const DRIVE_RANGE = 0.2

/** The process throttles the flow to between these shares of the rated one. */
const FLOW = [0.55, 1] as const

/** How a machine is being run. */
export interface Duty {
  /** The frequency that feeds the motor. */
  supplyHz: number
  /** As a share of the rated flow at this speed. */
  flow: number
  /** The torque, as a share of the rated one. */
  load: number
  shaftHz: number
  /** As a share of the nominal speed. */
  speed: number
}

export function dutyAt({ poles, rpm }: Design, supplyHz = LINE_HZ, flow = 1): Duty {
  // The affinity laws: a pump's or a fan's torque goes with the square of its speed.
  const load = (0.3 + 0.7 * flow) * (supplyHz / LINE_HZ) ** 2
  const ratedSlipHz = (2 * LINE_HZ) / poles - rpm / 60
  const shaftHz = (2 * supplyHz) / poles - ratedSlipHz * load
  return { supplyHz, flow, load, shaftHz, speed: (60 * shaftHz) / rpm }
}

const swingOf = ({ switchingHz }: Design) => (switchingHz === null ? 0 : DRIVE_RANGE)

export function drawDuty(design: Design, dice: Dice): Duty {
  const supplyHz = LINE_HZ * (1 + swingOf(design) * dice.between(-1, 1))
  return dutyAt(design, supplyHz, dice.between(...FLOW))
}

/** The same duty a few minutes on: the flow wanders, and the mains a little. */
export function wander(design: Design, { supplyHz, flow }: Duty, dice: Dice): Duty {
  return dutyAt(
    design,
    supplyHz + 0.02 * dice.normal(),
    clamp(flow + 0.015 * dice.normal(), ...FLOW),
  )
}

/** A grid over all that the machine is ever asked to do. */
export function everyDuty(design: Design): Duty[] {
  return [-1, -0.5, 0, 0.25, 0.5, 0.75, 1].flatMap((step) =>
    FLOW.map((flow) => dutyAt(design, LINE_HZ * (1 + step * swingOf(design)), flow)),
  )
}
