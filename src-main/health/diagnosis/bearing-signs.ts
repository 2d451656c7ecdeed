import type { FaultOrders } from '../../vocabulary.ts'
import { findFamily, patternsOf, type BearingFault, type Family } from './families.ts'
import { findHump, type Hump } from './hump.ts'
import type { Rotation } from './other-sources.ts'
import type { Spectra } from './spectra.ts'

/** What a record shows of one bearing. Each list has an entry for every band. */
export interface BearingSigns {
  families: Record<BearingFault, Family[]>
  /** At twice the elements' spin. */
  humps: Hump[]
}

export function bearingSigns(
  { bands }: Spectra,
  orders: FaultOrders,
  rotation: Rotation,
): BearingSigns {
  const patterns = patternsOf(orders, rotation.shaftHz)
  const inEachBand = (fault: BearingFault) =>
    bands.map((band) => findFamily(band, patterns[fault], rotation))
  return {
    families: {
      'outer-race': inEachBand('outer-race'),
      'inner-race': inEachBand('inner-race'),
      'rolling-element': inEachBand('rolling-element'),
      cage: inEachBand('cage'),
    },
    humps: bands.map((band) => findHump(band, patterns['rolling-element'].hz)),
  }
}
