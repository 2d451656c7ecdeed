import { createRandom } from '../../signal/random.ts'
import {
  DIRECTIONS,
  type BearingGeometry,
  type Direction,
  type MachineClass,
} from '../../vocabulary.ts'
import { scatter } from '../gearbox/chance.ts'
import type { Mode } from '../gearbox/resonance.ts'
import { createDice, type Dice } from '../scenes/dice.ts'

export const LINE_HZ = 50

const DRIVE_SHARE = 1 / 3

export type KindName = 'Pump' | 'Booster' | 'Fan'

interface Kind {
  name: KindName
  /** What the motor turns, through a coupling. */
  driven: string
  poles: number[]
  vanes: number[]
  classes: MachineClass[]
  /** Vane pass beside the 1× line. Water loads a vane harder than air does. */
  vanePass: [number, number]
}

const KINDS: Kind[] = [
  {
    name: 'Pump',
    driven: 'pump',
    poles: [4],
    vanes: [5, 6, 7],
    classes: ['medium-rigid', 'medium-flexible', 'large-rigid'],
    vanePass: [0.3, 1.2],
  },
  {
    name: 'Booster',
    driven: 'pump',
    poles: [2],
    vanes: [5, 6, 7],
    classes: ['small', 'medium-rigid'],
    vanePass: [0.2, 0.9],
  },
  {
    name: 'Fan',
    driven: 'fan',
    poles: [4, 6],
    vanes: [8, 10, 12],
    classes: ['medium-rigid', 'medium-flexible', 'large-flexible'],
    vanePass: [0.1, 0.4],
  },
]

/** A housing rings in each of these ranges. */
const HOUSING_MODES_HZ = [
  [1200, 1900],
  [2000, 2900],
  [3000, 4100],
  [4200, 5400],
] as const

/** The frame's first mode in orders of the nominal speed: designers keep it above the 1× line. */
const FRAME_ORDERS = { horizontal: [1.5, 3.2], vertical: [2.5, 6], axial: [1.8, 5] } as const

export const SOURCES = ['rotor', 'coupling', 'vanes', 'magnetic', 'flow', 'rolling'] as const
export type Source = (typeof SOURCES)[number]

/** How strongly each source shows at the four bearings, from the motor's free end on. */
const ALONG: Record<Source, number[]> = {
  rotor: [0.8, 0.7, 0.9, 1],
  coupling: [0.5, 1, 1, 0.5],
  vanes: [0.15, 0.3, 0.8, 1],
  magnetic: [1, 0.9, 0.2, 0.1],
  flow: [0.35, 0.45, 0.85, 1],
  rolling: [0.8, 1, 1, 0.9],
}

const ACROSS: Record<Source, Record<Direction, number>> = {
  rotor: { horizontal: 1, vertical: 0.65, axial: 0.3 },
  coupling: { horizontal: 0.9, vertical: 0.7, axial: 1 },
  vanes: { horizontal: 1, vertical: 0.8, axial: 0.55 },
  magnetic: { horizontal: 1, vertical: 0.7, axial: 0.3 },
  flow: { horizontal: 1, vertical: 0.8, axial: 0.7 },
  rolling: { horizontal: 0.9, vertical: 1, axial: 0.6 },
}

export interface FrameMode extends Mode {
  /** How many times higher a line reads on it. */
  magnification: number
}

export interface Point {
  sensor: string
  /** Counted from the motor's free end. The coupling lies between 1 and 2. */
  bearing: number
  direction: Direction
  gains: Record<Source, number>
  frame: FrameMode[]
  housing: Mode[]
}

/** What a simulated machine is made of. Every figure in it is invented. */
export interface Design {
  kind: string
  machineClass: MachineClass
  /** At rated load, on the mains. */
  rpm: number
  poles: number
  rotorBars: number
  vanes: number
  /** Of its variable-speed drive; null where it runs on the mains. */
  switchingHz: number | null
  bearings: { position: string; geometry: BearingGeometry }[]
  points: Point[]
  /** Velocities beside the 1× line, at the nominal speed and rated load. */
  levels: { shaftOrders: number[]; vanePass: number; twiceLine: number; flow: number }
  /** Acceleration RMS above 1 kHz, at the nominal speed and rated load. */
  rollingG: number
  /** The power of the speed by which 1× rises: 3 on a stiff frame, and 1 on a soft one. */
  rotorExponent: number
  /** The share by which 1× changes from no load to rated load, as the rotor warms and bows. */
  thermalBow: number
}

/** Dice of their own for each list of whole numbers, so that anything can be drawn alone. */
export const diceFor = (...keys: number[]): Dice =>
  createDice(keys.reduce((seed, key) => createRandom(seed + key).below(2 ** 32), 0))

export function drawDesign(dice: Dice, wanted?: KindName): Design {
  const kind = dice.pick(KINDS.filter(({ name }) => name === (wanted ?? name)))
  const poles = dice.pick(kind.poles)
  const rpm = 5 * Math.round((((120 * LINE_HZ) / poles) * (1 - dice.between(0.01, 0.035))) / 5)
  const bearings = ['motor NDE', 'motor DE', `${kind.driven} DE`, `${kind.driven} NDE`].map(
    (position) => ({ position, geometry: drawGeometry(dice) }),
  )
  return {
    kind: kind.name,
    machineClass: dice.pick(kind.classes),
    rpm,
    poles,
    rotorBars: dice.pick([28, 34, 40, 44]),
    vanes: dice.pick(kind.vanes),
    switchingHz: dice.chance(DRIVE_SHARE) ? dice.pick([2500, 4000, 5000]) : null,
    bearings,
    points: drawPoints(bearings, rpm / 60, dice),
    levels: {
      shaftOrders: [1, dice.size(0.12, 0.45), dice.size(0.04, 0.15), dice.size(0.01, 0.06)],
      vanePass: dice.size(...kind.vanePass),
      twiceLine: dice.size(0.08, 0.35),
      flow: dice.size(0.15, 0.45),
    },
    rollingG: dice.size(0.1, 0.35) * (rpm / 1500) ** 0.75,
    rotorExponent: dice.between(1.2, 2.8),
    thermalBow: dice.between(-0.2, 0.2),
  }
}

/** A deep-groove ball bearing, whose balls fill a little over half of the pitch circle. */
function drawGeometry(dice: Dice): BearingGeometry {
  const pitchMm = dice.size(45, 130)
  const ratio = dice.between(0.15, 0.24)
  const elements = Math.round(1.74 / ratio + dice.between(-0.5, 1))
  return { elements, elementMm: ratio * pitchMm, pitchMm, contactDegrees: 0 }
}

function drawPoints(bearings: Design['bearings'], shaftHz: number, dice: Dice): Point[] {
  const frameMode = (hz: number, share: number): FrameMode => ({
    hz,
    share,
    damping: dice.between(0.05, 0.1),
    magnification: dice.between(1.8, 3.5),
  })
  const frames = DIRECTIONS.map((direction) => {
    const [low, high] = FRAME_ORDERS[direction]
    return [frameMode(shaftHz * dice.size(low, high), 0.75), frameMode(dice.size(300, 750), 0.25)]
  })
  return bearings.flatMap(({ position }, bearing) => {
    const housingHz = HOUSING_MODES_HZ.map(([low, high]) => dice.between(low, high))
    return DIRECTIONS.map((direction, axis) => {
      const gains = SOURCES.map((source) => [
        source,
        ALONG[source][bearing] * ACROSS[source][direction] * scatter(dice, 0.2),
      ])
      return {
        sensor: `${position} ${direction}`,
        bearing,
        direction,
        gains: Object.fromEntries(gains) as Point['gains'],
        frame: frames[axis],
        housing: drawHousing(housingHz, dice),
      }
    })
  })
}

function drawHousing(modesHz: number[], dice: Dice): Mode[] {
  const weights = modesHz.map(() => dice.size(1, 5))
  const total = weights.reduce((sum, weight) => sum + weight)
  return modesHz.map((hz, at) => ({
    hz,
    damping: dice.between(0.025, 0.06),
    share: weights[at] / total,
  }))
}

/** How many times higher the frame's resonances make a line at `hz`. */
export function frameGain({ frame }: Point, hz: number): number {
  return frame.reduce((gain, mode) => {
    const detuning = (hz / mode.hz - mode.hz / hz) / (2 * mode.damping)
    return gain + (mode.magnification - 1) / Math.hypot(1, detuning)
  }, 1)
}
