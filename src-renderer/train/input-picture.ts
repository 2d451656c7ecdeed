import { clamp, type Axis } from '../charts/scale.ts'
import type { InputPicture } from './types.ts'

/** `reach` is the value that gets the strongest colour. */
export const INPUT_KINDS = {
  gadf: {
    name: 'GADF',
    reach: 1,
    unit: '(no unit)',
    about: 'The spectrum’s shape: each cell compares two frequencies, so a peak shows as a cross.',
  },
  mfcc: {
    name: 'MFCCs',
    reach: 3,
    unit: 'σ',
    about: 'The sound’s timbre over time, against what was usual in training.',
  },
}

/** Blue below zero and orange above, which the colour-blind tell apart too. */
const [BELOW, ZERO, ABOVE] = [
  [24, 84, 170],
  [240, 240, 236],
  [206, 84, 10],
]

export const GRADIENT = `linear-gradient(to right, ${[BELOW, ZERO, ABOVE].map((rgb) => `rgb(${rgb})`)})`

/** The grid's rows run along the picture, and its columns upward. */
export function pixelsOf(grid: number[][], reach: number) {
  const [width, height] = [grid.length, grid[0].length]
  const pixels = new Uint8ClampedArray(4 * width * height)
  for (const [x, values] of grid.entries()) {
    for (const [up, value] of values.entries()) {
      const [far, share] = [value < 0 ? BELOW : ABOVE, clamp(Math.abs(value) / reach, [0, 1])]
      const colour = ZERO.map((from, channel) => from + share * (far[channel] - from))
      pixels.set([...colour, 255], 4 * ((height - 1 - up) * width + x))
    }
  }
  return { width, height, pixels }
}

export function axesOf({ kind, bandHz, seconds, windows }: InputPicture): [Axis, Axis] {
  if (kind === 'gadf') {
    const span: Axis['span'] = [bandHz[0] / 1000, bandHz[1] / 1000]
    const frequency: Axis = { title: 'Frequency (kHz)', kind: 'linear', span }
    return [frequency, frequency]
  }
  return [
    { title: 'Time (ms)', kind: 'linear', span: [0, 1000 * seconds] },
    { title: 'Coefficient (number)', kind: 'count', span: [0.5, windows[0][0].length + 0.5] },
  ]
}
