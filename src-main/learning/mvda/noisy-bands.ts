import type { Random } from '../../signal/random.ts'
import { BANDS, linesPerBand } from '../features/bands.ts'
import { bandsOf } from '../features/view-parts.ts'

/** Normal numbers are slow to make, so runs of them are taken from a table of this many. */
const TABLE = 2 ** 15

/**
 * Gives the bands that a window would have had with white Gaussian noise added, at a ratio drawn
 * from `snrsDb`. It works on the bands themselves, so that copies need no samples and cost little.
 */
export function noiseAdder(random: Random, [lowest, highest]: [number, number]) {
  const normals = Float64Array.from({ length: TABLE + BANDS }, random.normal)
  return (features: Float32Array, length: number): Float32Array => {
    const lines = linesPerBand(length)
    const snrDb = lowest + (highest - lowest) * random.uniform()
    const noise = Math.exp(2 * features[0]) * 10 ** (-snrDb / 10)
    const [along, across] = [random.below(TABLE), random.below(TABLE)]
    const bands = bandsOf(features).slice()
    for (let band = 0; band < BANDS; band++) {
      // Of the noise's 2n parts, one adds to the signal's amplitude. The squares of the others are
      // a gamma variable, which is nearly the cube of a normal one (Wilson and Hilferty, 1931).
      const parts = 2 * lines[band]
      const amplitude = Math.exp(bands[band]) + Math.sqrt(noise / parts) * normals[along + band]
      const spread = 2 / (9 * (parts - 1))
      const root = Math.max(0.05, 1 - spread + Math.sqrt(spread) * normals[across + band])
      const rest = noise * (1 - 1 / parts) * root * root * root
      bands[band] = 0.5 * Math.log(amplitude * amplitude + rest)
    }
    return bands
  }
}
