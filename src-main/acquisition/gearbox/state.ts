/** The parts that have a temperature of their own. */
export const PARTS = ['motor', 'housing', 'inputBearing', 'outputBearing', 'brake'] as const
export type Part = (typeof PARTS)[number]

/** The input bearing's damage. Each size is 0 when new, and about 1 when the bearing has failed. */
export interface Damage {
  /** The damaged part: a race, one ball, or the cage. */
  race: 'outer' | 'inner' | 'ball' | 'cage'
  /** Sets how hard the balls strike. */
  spall: number
  /** Sets how far the shaft moves in the bearing. */
  clearance: number
  /** Sets the heat that the bearing makes. */
  friction: number
}

/** A fault outside the bearing. Its size is 0 when absent, and about 1 when it needs repair now. */
export interface DrivetrainFault {
  kind: 'unbalance' | 'misalignment' | 'looseness' | 'gear-mesh'
  size: number
  /** Seeds its particulars, such as the mix of harmonics, which then stay from record to record. */
  variant: number
}

/** How the machine is being run, and how worn it is. */
export interface Operation {
  /** Of the input shaft; 0 while stopped. */
  rpm: number
  /** A fraction of rated torque. */
  load: number
  ambientC: number
  /** The sound of the plant around it; 1 is usual. */
  plantNoise: number
  /** Of the teeth and the races; 1 once they have run in, and more before. */
  roughness: number
  damage: Damage
  drivetrain?: DrivetrainFault
}

export type Temperatures = Record<Part, number>

/** All that the sensors respond to at one time. */
export interface RigState extends Operation {
  temperaturesC: Temperatures
}
