import { BANDS } from './bands.ts'
import { featuresOf, type Row } from './rows.ts'
import { bandsOf } from './view-parts.ts'

/** The trend is the mean of this many bands on either side. */
const REACH = 12

/** The mean bands of one sensor, from which its shape is measured. */
export function meanBands(rows: Row[], sensor: number): number[] {
  const seen = featuresOf(rows, sensor)
  const totals = new Float64Array(BANDS)
  for (const bands of seen.map(bandsOf)) {
    for (let band = 0; band < BANDS; band++) totals[band] += bands[band]
  }
  return Array.from(totals, (total) => Number((total / Math.max(1, seen.length)).toFixed(3)))
}

/** How the bands differ from `usual`, less the smooth trend that a load or a gain would change. */
export function writeShape(features: Float32Array, usual: number[], out: Float32Array): void {
  const bands = bandsOf(features)
  const totals = new Float64Array(BANDS + 1)
  for (let band = 0; band < BANDS; band++)
    totals[band + 1] = totals[band] + bands[band] - usual[band]
  for (let band = 0; band < BANDS; band++) {
    const [from, to] = [Math.max(0, band - REACH), Math.min(BANDS, band + REACH + 1)]
    out[band] = bands[band] - usual[band] - (totals[to] - totals[from]) / (to - from)
  }
}
