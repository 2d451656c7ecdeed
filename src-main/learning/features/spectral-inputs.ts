import { isCamera, type ModelSensor } from '../model-card.ts'
import { range, sum } from '../../signal/statistics.ts'
import { FRAME_STATISTICS } from './frame-features.ts'
import { isComplete, type Row } from './rows.ts'
import { standardise, type Scaler } from './scaler.ts'
import { COMMON_FEATURES, PARTS, pool } from './window-features.ts'

const LEVELS = PARTS.levels[1]

/**
 * Where each sensor's features begin, and last where they all end. With many sensors the lines are
 * pooled, to keep the fit under a second.
 */
export function spectralEdges(sensors: ModelSensor[]): number[] {
  const pooled = sensors.length <= 2 ? 1 : sensors.length <= 4 ? 2 : 4
  const widths = sensors.map((sensor) =>
    isCamera(sensor) ? FRAME_STATISTICS : LEVELS + (COMMON_FEATURES - LEVELS) / pooled,
  )
  return range(sensors.length + 1).map((sensor) => sum(widths.slice(0, sensor)))
}

/**
 * The linear model has a view for all the sensors together, then one for each alone. `features` is
 * [rows, every sensor's]. `views` weighs the views: the first, or else the sensors present.
 */
export function spectralInputs(scalers: Scaler[], sensors: ModelSensor[], rows: Row[]) {
  const edges = spectralEdges(sensors)
  const size = edges.at(-1)!
  const features = new Float32Array(rows.length * size)
  const views = new Float32Array(rows.length * edges.length)
  const scaled = new Float32Array(PARTS.mfcc[1])
  rows.forEach((row, index) => {
    const complete = isComplete(row)
    const share = 1 / row.filter(Boolean).length
    if (complete) views[index * edges.length] = 1
    row.forEach((own, sensor) => {
      if (!own) return
      if (!complete) views[index * edges.length + 1 + sensor] = share
      const out = features.subarray(index * size + edges[sensor], index * size + edges[sensor + 1])
      standardise(own, scalers[sensor], scaled)
      if (isCamera(sensors[sensor])) return out.set(scaled.subarray(0, FRAME_STATISTICS))
      out.set(scaled.subarray(0, LEVELS))
      pool(scaled.subarray(LEVELS, COMMON_FEATURES), out.subarray(LEVELS))
    })
  })
  return { features, views }
}
