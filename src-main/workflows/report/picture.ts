import { encode } from 'fast-png'

export interface Pixels {
  width: number
  height: number
  /** Row by row: grey, or red, green and blue, and then any alpha. */
  data: ArrayLike<number>
  channels: number
  /** The largest value that a sample can have. */
  white: number
}

/** A plain PNG of the picture on white paper, shrunk by averaging until no side is over `most`. */
export function printablePng(pixels: Pixels, most: number): Buffer {
  const { data, channels, white } = pixels
  const step = Math.ceil(Math.max(pixels.width, pixels.height) / most)
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.ceil(side / step))
  const [sums, counts] = [new Float32Array(3 * width * height), new Uint32Array(width * height)]
  for (let y = 0, from = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++, from += channels) {
      const to = Math.floor(y / step) * width + Math.floor(x / step)
      const alpha = channels % 2 === 0 ? data[from + channels - 1] / white : 1
      for (let part = 0; part < 3; part++) {
        sums[3 * to + part] += (alpha * data[from + (channels < 3 ? 0 : part)]) / white + 1 - alpha
      }
      counts[to]++
    }
  }
  const rgb = new Uint8ClampedArray(sums.map((sum, at) => (255 * sum) / counts[Math.floor(at / 3)]))
  return Buffer.from(encode({ width, height, channels: 3, data: rgb }))
}
