import { encode } from 'fast-png'
import { thermogramOf } from '../signal/radiometry.ts'
import { paintThermogram, type Frame } from '../vocabulary.ts'

const LONGEST_SIDE = 240

/** A small PNG, as a data address. */
export function thumbnailOf(frame: Frame): string {
  const step = Math.ceil(Math.max(frame.width, frame.height) / LONGEST_SIDE)
  const [width, height] = [frame.width, frame.height].map((side) => Math.ceil(side / step))
  const painted = new Uint32Array(paintThermogram(thermogramOf(frame)).buffer)
  const pixels = new Uint32Array(width * height).map(
    (_, at) => painted[step * (Math.floor(at / width) * frame.width + (at % width))],
  )
  const png = encode({ width, height, data: new Uint8Array(pixels.buffer), channels: 4 })
  return `data:image/png;base64,${Buffer.from(png).toString('base64')}`
}
