import type { FaultOrders, FittedBearing } from './bearings.ts'
import type { Level } from './levels.ts'
import { BLANK_NAMEPLATE } from './register.ts'

/** Zone limits A/B, B/C and C/D in mm/s RMS. They are second-hand, so no conformity is claimed. */
export const MACHINE_CLASSES = {
  small: { title: 'Up to 15 kW', edition: 'ISO 10816-1:1995 class I', limits: [0.71, 1.8, 4.5] },
  'medium-rigid': {
    title: '15–300 kW, rigid foundation',
    edition: 'ISO 10816-3:2009 group 2',
    limits: [1.4, 2.8, 4.5],
  },
  'medium-flexible': {
    title: '15–300 kW, flexible foundation',
    edition: 'ISO 10816-3:2009 group 2',
    limits: [2.3, 4.5, 7.1],
  },
  'large-rigid': {
    title: 'Above 300 kW, rigid foundation',
    edition: 'ISO 10816-3:2009 group 1',
    limits: [2.3, 4.5, 7.1],
  },
  'large-flexible': {
    title: 'Above 300 kW, flexible foundation',
    edition: 'ISO 10816-3:2009 group 1',
    limits: [3.5, 7.1, 11],
  },
} as const
export type MachineClass = keyof typeof MACHINE_CLASSES

export type Zone = 'A' | 'B' | 'C' | 'D'

/** The lowest level that each zone allows. */
export const ZONE_LEVELS: Record<Zone, Level> = { A: 0, B: 0, C: 2, D: 3 }

/** A/B, B/C and C/D, in mm/s RMS. */
export type ZoneLimits = readonly [number, number, number]

/** The limits in force and where they come from; null without a class. */
export function zoneLimitsOf(asset: {
  machineClass: MachineClass | null
  zoneLimits?: ZoneLimits | null
}): { limits: ZoneLimits; edition: string } | null {
  if (!asset.machineClass) return null
  const { limits, edition } = MACHINE_CLASSES[asset.machineClass]
  return asset.zoneLimits
    ? { limits: asset.zoneLimits, edition: `${edition}, with edited limits` }
    : { limits, edition }
}

export const DIRECTIONS = ['horizontal', 'vertical', 'axial'] as const
export type Direction = (typeof DIRECTIONS)[number]

/** What turns near one sensor. A ratio is a shaft's speed over the asset's stated speed. */
export interface Mounting {
  direction: Direction | null
  /** Of the shaft whose bearing the sensor sits on. */
  shaftRatio: number
  /** That bearing's, in orders of its own shaft. */
  faultOrders: FaultOrders | null
  /** Every shaft of the asset, this one included. */
  shaftRatios: number[]
  /** `order` is the mesh frequency over the asset's stated speed. */
  gearMeshes: { order: number; shaftRatios: [number, number] }[]
}

export const DRIVES = ['gear', 'belt'] as const

export interface Shaft {
  name: string
  /**
   * Null for the first shaft, whose speed is the asset's. Any other is driven `from` an earlier
   * one. `driver` and `driven` count a gear pair's teeth, or are a belt's pulley diameters.
   */
  drive: { from: string; by: (typeof DRIVES)[number]; driver: number; driven: number } | null
}

export const COMPONENTS = ['motor', 'pump', 'fan', 'gearbox'] as const
export type Component = (typeof COMPONENTS)[number]

/** A component's drive end is the one with the coupling or pulley. */
export const ENDS = ['drive', 'non-drive'] as const
export type End = (typeof ENDS)[number]

/** Where a sensor sits. It goes by name, so that it can be stated before the first measurement. */
export interface Placement {
  sensor: string
  direction: Direction | null
  shaft: string
  /** Without one, a sensor on the first shaft has the machine's. */
  bearing: FittedBearing | null
  component?: Component
  end?: End
}

export interface Tachometer {
  sensor: string
  /** Null where the channel holds rpm values. */
  pulsesPerTurn: number | null
}

/** What an asset is made of. */
export interface Machine {
  bearing: FittedBearing | null
  shafts: Shaft[]
  placements: Placement[]
  tachometer: Tachometer | null
}

export const PLAIN_MACHINE: Machine = {
  bearing: null,
  shafts: [{ name: 'input', drive: null }],
  placements: [],
  tachometer: null,
}

/** Of an asset of which nothing has been stated. */
export const PLAIN_SET_UP = {
  name: '',
  area: null,
  tag: null,
  criticality: null,
  twins: null,
  nameplate: BLANK_NAMEPLATE,
  rpm: null,
  machineClass: null,
  zoneLimits: null,
  machine: PLAIN_MACHINE,
}

/** Each shaft's speed over the first one's, by name. */
export function shaftRatiosOf(shafts: Shaft[]): Map<string, number> {
  const ratios = new Map<string, number>()
  for (const { name, drive } of shafts) {
    ratios.set(name, drive ? (ratios.get(drive.from)! * drive.driver) / drive.driven : 1)
  }
  return ratios
}

/** A sensor that was never placed counts as being on the first shaft. */
export function placementOf({ placements, shafts }: Machine, sensor: string): Placement {
  const stated = placements.find((one) => one.sensor.toLowerCase() === sensor.toLowerCase())
  return stated ?? { sensor, direction: null, shaft: shafts[0].name, bearing: null }
}

/** What replaced the speed that a measurement came with. */
export type SpeedOrigin = 'tachometer' | 'engineer'
