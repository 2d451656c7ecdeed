import type { Level } from './levels.ts'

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

/** A bearing's fault frequencies, in orders of shaft speed. `bsf` is the spin, not its double. */
export interface FaultOrders {
  bpfo: number
  bpfi: number
  bsf: number
  ftf: number
}

/** The bearings of the Case Western Reserve University rig. Geometry differs between makers. */
export const BEARINGS: Record<string, FaultOrders> = {
  '6203': { bpfo: 3.0531, bpfi: 4.9469, bsf: 1.9938, ftf: 0.3816 },
  '6205': { bpfo: 3.5848, bpfi: 5.4152, bsf: 2.3567, ftf: 0.3983 },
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
