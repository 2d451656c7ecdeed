import type { RadiometricFrame } from '../vocabulary.ts'

/** Each pixel's temperature. NaN marks a pixel that has none. */
export function celsiusOf({ counts, scale }: RadiometricFrame): Float32Array {
  const celsius = new Float32Array(counts.length)
  for (let at = 0; at < counts.length; at++) {
    celsius[at] = counts[at] * scale.kelvinPerCount + scale.kelvinAtZero - 273.15
  }
  return celsius
}
