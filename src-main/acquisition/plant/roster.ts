import type { Criticality } from '../../vocabulary.ts'
import type { RouteFault } from './defect.ts'
import type { KindName } from './design.ts'

/** How the register knows a machine. Every name and story here is invented. */
export interface Listed {
  name: string
  tag: string
  area: string
  criticality: Criticality
}

/** Visits count from 0. */
export interface VisitedMachine extends Listed {
  kind: KindName
  /** Machines that share it are built alike. */
  twins?: string
  /** Otherwise chance decides whether it has a variable-speed drive. */
  isOnMains?: boolean
  /** It was put in just before this visit. */
  firstVisit?: number
  fault?: { name: RouteFault; onset: number; repair?: { afterVisit: number; note: string } }
  /** The visits at which something nearby hisses, though the machine is sound. */
  hissing?: number[]
  /** The visits at which nobody came, and those at which the driven end could not be reached. */
  missed?: number[]
  halfDone?: number[]
}

export interface PlantRoute {
  name: string
  /** About how long ago its last round was. */
  daysAgo: number
  machines: VisitedMachine[]
}

const BOILER = { area: 'Boiler house', criticality: 'high' } as const
const FEED_PUMP = { ...BOILER, kind: 'Booster', twins: 'feed pumps', isOnMains: true } as const
const COOLING = { area: 'Cooling', criticality: 'medium' } as const
const COOLING_PUMP = { ...COOLING, kind: 'Pump', twins: 'cooling pumps' } as const
const TOWER_FAN = { ...COOLING, kind: 'Fan', twins: 'tower fans' } as const
const STOCK_PUMP = { criticality: 'high', kind: 'Pump', twins: 'stock pumps' } as const
const DUST_FAN = { criticality: 'low', kind: 'Fan', twins: 'dust fans' } as const
const WATER = { area: 'Water treatment', kind: 'Pump' } as const

export const PLANT_ROUTES: PlantRoute[] = [
  {
    name: 'Boiler house and cooling',
    daysAgo: 2,
    machines: [
      { ...FEED_PUMP, name: 'Feed pump A', tag: 'P-101A' },
      { ...FEED_PUMP, name: 'Feed pump B', tag: 'P-101B', fault: { name: 'outer-race', onset: 7 } },
      {
        ...BOILER,
        name: 'Forced draught fan',
        tag: 'K-110',
        kind: 'Fan',
        fault: {
          name: 'unbalance',
          onset: 3,
          repair: { afterVisit: 7, note: 'Rotor cleaned and balanced' },
        },
      },
      { ...FEED_PUMP, name: 'Feed pump C', tag: 'P-101C', missed: [4] },
      { ...COOLING_PUMP, name: 'Cooling pump 1', tag: 'P-201' },
      {
        ...COOLING_PUMP,
        name: 'Cooling pump 2',
        tag: 'P-202',
        fault: { name: 'misalignment', onset: 8 },
      },
      { ...COOLING_PUMP, name: 'Cooling pump 3', tag: 'P-203', firstVisit: 10 },
      { ...TOWER_FAN, name: 'Tower fan 1', tag: 'K-211', halfDone: [9, 11] },
      {
        ...TOWER_FAN,
        name: 'Tower fan 2',
        tag: 'K-212',
        fault: {
          name: 'looseness',
          onset: 4,
          repair: { afterVisit: 8, note: 'Cracked base frame welded' },
        },
      },
    ],
  },
  {
    name: 'Mill and water treatment',
    daysAgo: 31,
    machines: [
      { ...STOCK_PUMP, name: 'Stock pump 1', tag: 'P-311', area: 'Mill / Line 1' },
      { ...DUST_FAN, name: 'Dust fan 1', tag: 'K-312', area: 'Mill / Line 1', hissing: [6, 7] },
      {
        ...STOCK_PUMP,
        name: 'Stock pump 2',
        tag: 'P-321',
        area: 'Mill / Line 2',
        fault: { name: 'inner-race', onset: 9 },
      },
      { ...DUST_FAN, name: 'Dust fan 2', tag: 'K-322', area: 'Mill / Line 2', missed: [7] },
      { ...WATER, name: 'Raw water pump', tag: 'P-401', criticality: 'medium' },
      { ...WATER, name: 'Filter pump', tag: 'P-402', criticality: 'low', halfDone: [5] },
      { ...WATER, name: 'Sludge pump', tag: 'P-403', criticality: 'low', missed: [11] },
    ],
  },
]
