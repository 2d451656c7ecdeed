import { FRAME_STATISTICS } from '../features/frame-features.ts'
import { labelledRows, seenBy, type Example } from './dataset.ts'
import { classMoments, discriminant, type Linear } from './discriminant.ts'
import { heatDriftCovariance } from './drift.ts'

/**
 * A linear discriminant on one camera's frame statistics. Conditions often differ by a few per cent
 * of heat where the whole range is thirtyfold, which a network is slow to find in a few frames.
 */
export function fitFrameDiscriminant(examples: Example[], camera: number, classes: number): Linear {
  // Every window of a measurement has the same frame.
  const firstWindows = examples.map((example) => ({ ...example, rows: example.rows.slice(0, 1) }))
  const seen = seenBy(labelledRows(firstWindows), camera)
  if (seen.length === 0) seen.push({ features: new Float32Array(FRAME_STATISTICS), label: 0 })
  const moments = classMoments(
    seen.map(({ features }) => features.subarray(0, FRAME_STATISTICS)),
    seen.map(({ label }) => label),
    classes,
  )
  const covariance = moments.covariance.map((values, row) =>
    values.map((value, column) => value + heatDriftCovariance(row, column)),
  )
  return discriminant({ ...moments, covariance }, 0, FRAME_STATISTICS)
}
