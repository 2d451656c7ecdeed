import { BANDS } from '../features/bands.ts'
import { FRAME_STATISTICS } from '../features/frame-features.ts'
import { withoutSensors, type Row } from '../features/rows.ts'
import { bandsOf, VIEW_SETS, viewPart } from '../features/view-parts.ts'
import { windowLength } from '../features/window-features.ts'
import { isCamera, type ModelSensor } from '../model-card.ts'
import { scaledEvidence, scaledWindowEvidence } from './order-view.ts'
import { recogniser, type Reference } from './situation.ts'

/** A default model is several MvDA and SVM heads. Each has a view from every sensor. */
export type HeadName =
  'spectrum' | 'shape' | 'mildNoise' | 'strongNoise' | 'recordOrders' | 'windowOrders'

export interface MvdaLayout {
  views: { head: HeadName; sensor: number }[]
  /** Empty where there is one head only. */
  references: Reference[]
  /** What judges a group that training did not have, and its accuracy across groups in training. */
  newGroups: { by: 'spectrum' | 'shape' | 'orders'; accuracy: number | null } | null
}

/** Where the two heads for noise meet. */
export const STRONG_NOISE_DB = 2

const isOrders = (head: HeadName) => head === 'recordOrders' || head === 'windowOrders'

const viewSize = (head: HeadName, sensor: ModelSensor) =>
  isCamera(sensor) ? FRAME_STATISTICS : 1 + (isOrders(head) ? VIEW_SETS.orders[head] : BANDS)

/**
 * What a head sees of one sensor's window: its log RMS, then bands or fault-order evidence. Of a
 * camera it sees the frame's statistics.
 */
export function viewOf(
  head: HeadName,
  sensor: ModelSensor,
  features: Float32Array | null,
): Float32Array | null {
  if (!features) return null
  if (isCamera(sensor)) return isOrders(head) ? null : features.subarray(0, FRAME_STATISTICS)
  if (head === 'mildNoise' || head === 'strongNoise') return aboveNoise(bandsOf(features))
  const part = isOrders(head) ? viewPart(features, 'orders', head) : bandsOf(features)
  const scale = { recordOrders: scaledEvidence, windowOrders: scaledWindowEvidence }
  const values = isOrders(head) ? scale[head](part) : part
  if (Number.isNaN(values[0])) return null
  const view = new Float32Array(1 + values.length)
  view[0] = features[0]
  view.set(values, 1)
  return view
}

/** The mean level, and each band against it. A plain logarithm would magnify the noise's dips. */
export function aboveNoise(bands: Float32Array): Float32Array {
  const view = new Float32Array(1 + BANDS)
  let mean = 0
  for (let band = 0; band < BANDS; band++)
    mean += (view[1 + band] = Math.exp(2 * bands[band])) / BANDS
  for (let band = 0; band < BANDS; band++) view[1 + band] = Math.log(1 + view[1 + band] / mean)
  view[0] = 0.5 * Math.log(mean)
  return view
}

/** How a row is judged. `unordered` lacks the fault-order evidence that it needs. */
export type Way = 'known' | 'shifted' | 'newGroup' | 'unordered'

type Route = { way: Way; heads: HeadName[] }

const routers = new WeakMap<MvdaLayout, (row: Row) => Route>()

/** Chooses each sensor's head for a row. */
export function routeOf(layout: MvdaLayout, sensors: ModelSensor[], row: Row): Route {
  if (!routers.has(layout)) routers.set(layout, router(layout, sensors))
  return routers.get(layout)!(row)
}

function router({ views, references, newGroups }: MvdaLayout, sensors: ModelSensor[]) {
  const recognise = recogniser(
    references,
    sensors.map((sensor) => (isCamera(sensor) ? 0 : windowLength(sensor.settings))),
  )
  const all = (way: Way, head: HeadName): Route => ({ way, heads: sensors.map(() => head) })
  return (row: Row): Route => {
    if (references.length === 0) return all('known', 'spectrum')
    const { situation, snrsDb } = recognise(withoutSensors(row, (at) => isCamera(sensors[at])))
    if (situation === 'same') return { way: 'known', heads: snrsDb.map(headForNoise) }
    if (!newGroups)
      return situation === 'moved' ? all('known', 'spectrum') : all('shifted', 'shape')
    if (newGroups.by !== 'orders')
      return all('newGroup', situation === 'moved' ? 'spectrum' : newGroups.by)
    const usable = views.find(
      ({ head, sensor }) => isOrders(head) && viewOf(head, sensors[sensor], row[sensor]),
    )
    return usable ? all('newGroup', usable.head) : all('unordered', 'spectrum')
  }
}

function headForNoise(snrDb: number): HeadName {
  if (snrDb === Infinity) return 'spectrum'
  return snrDb > STRONG_NOISE_DB ? 'mildNoise' : 'strongNoise'
}

/** The network's inputs. Each sensor feeds the one view that its route picks. */
export function mvdaInputs(layout: MvdaLayout, sensors: ModelSensor[], rows: Row[]) {
  const routes = rows.map((row) => routeOf(layout, sensors, row))
  const inputs: Record<string, Float32Array> = {}
  layout.views.forEach(({ head, sensor }, view) => {
    const values = (inputs[`view${view}`] = new Float32Array(
      rows.length * viewSize(head, sensors[sensor]),
    ))
    const weights = (inputs[`weight${view}`] = new Float32Array(rows.length))
    rows.forEach((row, at) => {
      const own = routes[at].heads[sensor] === head && viewOf(head, sensors[sensor], row[sensor])
      if (!own) return
      values.set(own, at * own.length)
      weights[at] = 1
    })
  })
  return inputs
}
