import type { Row } from '../features/rows.ts'
import type { ModelCard } from '../model-card.ts'
import { indexOfLargest } from '../../signal/statistics.ts'
import { routeOf, type Way } from './views.ts'

/** The highest confidence of a head that nothing in training could put to the test. */
const UNTESTED_CONFIDENCE = 0.6

/** A few groups all named rightly do not prove more than this. */
const MOST_GROUP_CONFIDENCE = 0.9

const NOTES: Record<Way, string[]> = {
  known: [],
  shifted: [
    'The spectrum has shifted since training, as with another load, so its shape alone was judged.',
  ],
  newGroup: ['This matches no group in training, so it was judged as a new one.'],
  unordered: [
    'This matches no group in training, so only the bearing’s fault frequencies could name it. Give the speed and the bearing.',
  ],
}

/** How most of a measurement's windows were judged, and how far that can be trusted. */
export function cautionFor({ encoding, sensors }: ModelCard, rows: Row[]) {
  if (!('references' in encoding)) return { way: 'known', byOrders: false, notes: [], ceiling: 1 }
  const byWay = [...Map.groupBy(rows, (row) => routeOf(encoding, sensors, row).way)]
  const [way] = byWay[indexOfLargest(byWay.map(([, members]) => members.length))]
  const { by, accuracy } = encoding.newGroups ?? {}
  const tested = Math.min(accuracy ?? UNTESTED_CONFIDENCE, MOST_GROUP_CONFIDENCE)
  return {
    way,
    byOrders: way === 'newGroup' && by === 'orders',
    notes: NOTES[way],
    ceiling: way === 'known' ? 1 : tested,
  }
}
