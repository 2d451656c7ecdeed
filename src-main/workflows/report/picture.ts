import { encode } from 'fast-png'

export interface Pixels {
  width: number
  height: number
  /** Row by row: grey, or red, green and blue, and then any alpha. */
  data: ArrayLike<number>
  channels: number
  /** The largest value that a sample can have. */
  white: number
  /** Exif's, from 1 to 8: how the camera was held. */
  orientation?: number
}

/** The picture upright on white paper as RGB, shrunk by averaging until no side is over `most`. */
export function printable(pixels: Pixels, most: number) {
  const { data, channels, white, orientation = 1 } = pixels
  const step = Math.ceil(Math.max(pixels.width, pixels.height) / most)
  const [columns, rows] = [pixels.width, pixels.height].map((side) => Math.ceil(side / step))
  const [flipsColumns, flipsRows, isTurned] = [
    [2, 3, 7, 8],
    [3, 4, 6, 7],
    [5, 6, 7, 8],
  ].map((orientations) => orientations.includes(orientation))
  const [width, height] = isTurned ? [rows, columns] : [columns, rows]
  const [sums, counts] = [new Float32Array(3 * width * height), new Uint32Array(width * height)]
  for (let y = 0, from = 0; y < pixels.height; y++) {
    const row = flipsRows ? rows - 1 - Math.floor(y / step) : Math.floor(y / step)
    for (let x = 0; x < pixels.width; x++, from += channels) {
      const column = flipsColumns ? columns - 1 - Math.floor(x / step) : Math.floor(x / step)
      const to = isTurned ? column * width + row : row * width + column
      const alpha = channels % 2 === 0 ? data[from + channels - 1] / white : 1
      for (let part = 0; part < 3; part++) {
        sums[3 * to + part] += (alpha * data[from + (channels < 3 ? 0 : part)]) / white + 1 - alpha
      }
      counts[to]++
    }
  }
  const rgb = new Uint8ClampedArray(sums.map((sum, at) => (255 * sum) / counts[Math.floor(at / 3)]))
  return { width, height, data: rgb }
}

export const printablePng = (pixels: Pixels, most: number) =>
  Buffer.from(encode({ ...printable(pixels, most), channels: 3 }))
