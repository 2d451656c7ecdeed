import { UserError } from '../../user-error.ts'
import { fuzzyCMeans } from './fuzzy-c-means.ts'
import type { Boundaries, LevelScale } from './clustering.ts'

/** Below this ratio between the outer centres, the four clusters only divide up the scatter. */
const LEAST_SPREAD = 1.5

/** The published method: four clusters of one sensor's RMS, whatever the machine's state. */
export function plainScale(rms: readonly number[]): LevelScale {
  if (new Set(rms).size < 4) {
    throw new UserError(
      'Plain clustering needs at least four different measurements of the running machine.',
      'Import more, or use the baseline method.',
    )
  }
  const centres = fuzzyCMeans(rms, 4)
  const boundaries = [1, 2, 3].map((level) => (centres[level - 1] + centres[level]) / 2)
  const notes = [
    'Plain clustering always makes four levels, even for a healthy machine, and may read run-in as damage.',
  ]
  if (centres[3] < LEAST_SPREAD * centres[0]) {
    notes.push(
      'These measurements have no real structure: the centres nearly coincide. Use the baseline method.',
    )
  }
  return { centres, boundaries: boundaries as Boundaries, notes }
}
