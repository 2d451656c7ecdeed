/** Enough pixels for a steady median. */
const SAMPLE_COUNT = 2000

/** Spread over the picture. The step is odd, so that it does not keep to a few columns. */
export function sampledPixels(values: Float32Array): number[] {
  const step = Math.floor(values.length / SAMPLE_COUNT) | 1
  const pixels = Array.from({ length: Math.ceil(values.length / step) }, (_, at) => at * step)
  return pixels.filter((at) => !Number.isNaN(values[at]))
}

/** The value below which `share` of `values` lie. */
export const ranked = (values: number[], share: number) =>
  Float32Array.from(values).sort()[Math.floor(share * values.length)]
