import { ORDER_EVIDENCE_LENGTH } from './order-evidence.ts'
import { BANDS } from './bands.ts'
import { WINDOW_ORDERS } from './window-orders.ts'

/** The published window, in samples. */
export const PUBLISHED_WINDOW = 1024

/** What `mvda`, and `joint` on conditions, need of a window beyond what every method gets. */
export const VIEW_SETS = {
  spectra: { bands: BANDS },
  /** Fault-order evidence from the whole record and from the window. NaN where there is none. */
  orders: {
    bands: BANDS,
    recordOrders: ORDER_EVIDENCE_LENGTH,
    windowOrders: WINDOW_ORDERS,
  },
  published: { bands: BANDS, samples: PUBLISHED_WINDOW },
}

export type ViewSet = keyof typeof VIEW_SETS
export type ViewPart = keyof typeof VIEW_SETS.orders | keyof typeof VIEW_SETS.published

export const viewFeatureCount = (set?: ViewSet) =>
  set ? Object.values(VIEW_SETS[set]).reduce((total, size) => total + size) : 0

/** These parts end a window's features, last to first, so the bands are the same in every set. */
export function viewPart(features: Float32Array, set: ViewSet, name: ViewPart): Float32Array {
  let end = features.length
  for (const [own, size] of Object.entries(VIEW_SETS[set])) {
    if (own === name) return features.subarray(end - size, end)
    end -= size
  }
  throw new Error(`The ${set} features have no ${name}.`)
}

export const bandsOf = (features: Float32Array) => features.subarray(-BANDS)
