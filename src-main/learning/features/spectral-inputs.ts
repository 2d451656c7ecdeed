import { isComplete, type Row } from './rows.ts'
import { standardise, type Scaler } from './scaler.ts'
import { COMMON_FEATURES, PARTS, pool } from './window-features.ts'

const LEVELS = PARTS.levels[1]

/** Features a sensor. With many sensors the lines are pooled, to keep the fit under a second. */
export function spectralWidth(sensors: number): number {
  return LEVELS + (COMMON_FEATURES - LEVELS) / (sensors <= 2 ? 1 : sensors <= 4 ? 2 : 4)
}

/**
 * The linear model has a view for all the sensors together, then one for each alone. `features` is
 * [rows, sensors × width]. `views` weighs the views: the first, or else the sensors present.
 */
export function spectralInputs(scalers: Scaler[], rows: Row[]) {
  const sensors = scalers.length
  const width = spectralWidth(sensors)
  const features = new Float32Array(rows.length * sensors * width)
  const views = new Float32Array(rows.length * (1 + sensors))
  const scaled = new Float32Array(PARTS.mfcc[1])
  rows.forEach((row, index) => {
    const complete = isComplete(row)
    const share = 1 / row.filter(Boolean).length
    if (complete) views[index * (1 + sensors)] = 1
    row.forEach((own, sensor) => {
      if (!own) return
      if (!complete) views[index * (1 + sensors) + 1 + sensor] = share
      const start = (index * sensors + sensor) * width
      standardise(own, scalers[sensor], scaled)
      features.set(scaled.subarray(0, LEVELS), start)
      const lines = features.subarray(start + LEVELS, start + width)
      pool(scaled.subarray(LEVELS, COMMON_FEATURES), lines)
    })
  })
  return { features, views }
}
