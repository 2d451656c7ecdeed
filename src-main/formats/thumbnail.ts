import { encode } from 'fast-png'
import { boxStatistics, celsiusOf } from '../signal/radiometry.ts'
import type { Frame, RadiometricFrame } from '../vocabulary.ts'

const LONGEST_SIDE = 240

/** A small PNG as a data address. Temperatures run from black through red and yellow to white. */
export function thumbnailOf(frame: Frame): string {
  const step = Math.max(1, Math.max(frame.width, frame.height) / LONGEST_SIDE)
  const [width, height] = [frame.width, frame.height].map((side) => Math.ceil(side / step))
  const colourAt =
    'rgb' in frame ? (at: number) => frame.rgb.subarray(3 * at, 3 * at + 3) : glow(frame)
  const data = new Uint8ClampedArray(3 * width * height)
  for (let y = 0; y < height; y++) {
    const row = Math.min(frame.height - 1, Math.floor(y * step))
    for (let x = 0; x < width; x++) {
      const column = Math.min(frame.width - 1, Math.floor(x * step))
      data.set(colourAt(row * frame.width + column), 3 * (y * width + x))
    }
  }
  const png = encode({ width, height, data, channels: 3 })
  return `data:image/png;base64,${Buffer.from(png).toString('base64')}`
}

function glow(frame: RadiometricFrame) {
  const celsius = celsiusOf(frame)
  const { minC = 0, maxC = 0 } = boxStatistics(celsius, frame.width) ?? {}
  return (at: number) => {
    const heat = (3 * (celsius[at] - minC)) / (maxC - minC || 1)
    return [255 * heat, 255 * (heat - 1), 255 * (heat - 2)]
  }
}
