// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- plain data, and no layer
import catalogue from '../../resources/bearings.json' with { type: 'json' }

/** A bearing's fault frequencies, in orders of shaft speed. `bsf` is the spin, not its double. */
export interface FaultOrders {
  bpfo: number
  bpfi: number
  bsf: number
  ftf: number
}

export const FAULT_ORDER_KEYS = ['bpfo', 'bpfi', 'bsf', 'ftf'] as const

export interface BearingGeometry {
  /** Balls or rollers in one row. */
  elements: number
  elementMm: number
  pitchMm: number
  contactDegrees: number
}

/** As the user described it. `name` is a key of the catalogue. */
export type Bearing = { name: string } | { geometry: BearingGeometry } | { orders: FaultOrders }

/** Geometry differs between makers, so each entry names its source. */
export const BEARING_CATALOGUE: Record<
  string,
  { title: string; geometry: BearingGeometry; source: string }
> = catalogue

/** For a turning inner ring and a standing outer one, to the four decimals that makers print. */
function ordersOfGeometry(geometry: BearingGeometry): FaultOrders {
  const { elements, elementMm, pitchMm, contactDegrees } = geometry
  const ratio = (elementMm / pitchMm) * Math.cos((contactDegrees * Math.PI) / 180)
  const printed = (order: number) => Number(order.toFixed(4))
  return {
    bpfo: printed((elements * (1 - ratio)) / 2),
    bpfi: printed((elements * (1 + ratio)) / 2),
    bsf: printed(((pitchMm / elementMm) * (1 - ratio ** 2)) / 2),
    ftf: printed((1 - ratio) / 2),
  }
}

export function ordersOf(bearing: Bearing): FaultOrders {
  if ('orders' in bearing) return bearing.orders
  return ordersOfGeometry(('name' in bearing ? BEARING_CATALOGUE[bearing.name] : bearing).geometry)
}

export const BEARINGS: Record<string, FaultOrders> = Object.fromEntries(
  Object.keys(BEARING_CATALOGUE).map((name) => [name, ordersOf({ name })]),
)

/** Such as "BPFO 3.5848, BPFI 5.4152, BSF 2.3567, FTF 0.3983". */
export const ordersText = (orders: FaultOrders) =>
  FAULT_ORDER_KEYS.map((key) => `${key.toUpperCase()} ${orders[key]}`).join(', ')

/**
 * The bearing that is fitted somewhere. `designation` is what is stamped on one that the catalogue
 * lacks, such as "6310-2Z/C3". By itself it gives no fault frequencies.
 */
export type FittedBearing = (Bearing & { designation?: string }) | { designation: string }

const isDescribed = (bearing: FittedBearing): bearing is Bearing =>
  'name' in bearing || 'geometry' in bearing || 'orders' in bearing

export const knownOrdersOf = (bearing: FittedBearing | null): FaultOrders | null =>
  bearing && isDescribed(bearing) ? ordersOf(bearing) : null

export function bearingText(bearing: FittedBearing): string {
  if ('name' in bearing) return bearing.name
  const orders = knownOrdersOf(bearing)
  const known = orders ? ordersText(orders) : 'fault frequencies not known'
  return bearing.designation ? `${bearing.designation} (${known})` : known
}
