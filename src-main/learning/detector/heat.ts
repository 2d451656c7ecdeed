import { celsiusOf } from '../../signal/radiometry.ts'
import type { Frame } from '../../vocabulary.ts'
import type { Size } from './boxes.ts'
import { VIEW } from './layout.ts'
import { placesOnPalette } from './palette.ts'

/** Temperatures and palette pictures in one form. The size is the frame's. */
export interface Heat extends Size {
  /** From 0, the frame's coldest, to 255, its hottest. Each stands for `block`² pixels. */
  shades: Uint8Array
  block: number
  /** The brightness of those two, from 0 to 1. */
  darkest: number
  brightest: number
}

/** Temperatures are given the brightness of a camera whose span is this much wider than theirs. */
const SPARE_SPAN_K = 5

/** So many pixels at either end may be dead or stuck, and do not set the range. */
const STRAY_PIXELS = 3

export function heatOf(frame: Frame): Heat {
  const { width, height } = frame
  // Interpolation misses detail when it shrinks by more than half.
  const shrinking = Math.max(width / VIEW.width, height / VIEW.height)
  const block = Math.min(Math.ceil(shrinking / 2), width, height)
  const isPicture = 'rgb' in frame
  const values = averaged(isPicture ? placesOnPalette(frame.rgb) : celsiusOf(frame), frame, block)
  const [low, high] = [-extreme(values, -1), extreme(values, 1)]
  const span = high > low ? high - low : 0
  // A pixel without a temperature is stored as 0.
  const shades = new Uint8ClampedArray(values.length)
  for (let at = 0; span > 0 && at < values.length; at++) {
    shades[at] = (255 * (values[at] - low)) / span
  }
  const darkest = isPicture ? Math.min(low, 1) : 0
  const brightest = darkest + (isPicture ? span : span / (span + SPARE_SPAN_K))
  return { width, height, block, shades: new Uint8Array(shades.buffer), darkest, brightest }
}

function averaged(values: Float32Array, { width, height }: Size, block: number): Float32Array {
  if (block === 1) return values
  const [columns, rows] = [Math.floor(width / block), Math.floor(height / block)]
  const means = new Float32Array(columns * rows)
  for (let row = 0; row < rows * block; row++) {
    const start = Math.floor(row / block) * columns
    for (let column = 0; column < columns * block; column++) {
      means[start + Math.floor(column / block)] += values[row * width + column] / block ** 2
    }
  }
  return means
}

/** The largest of the values times `sign`, strays apart. */
function extreme(values: Float32Array, sign: number): number {
  const leaders = new Float32Array(STRAY_PIXELS + 1).fill(-Infinity)
  for (let at = 0; at < values.length; at++) {
    const value = sign * values[at]
    if (!(value > leaders[0])) continue
    let place = 0
    for (; place < STRAY_PIXELS && value > leaders[place + 1]; place++)
      leaders[place] = leaders[place + 1]
    leaders[place] = value
  }
  return leaders[0]
}
