import { range } from '../../signal/statistics.ts'

type Stop = [red: number, green: number, blue: number, heat: number]

/** Rainbow palettes end in white or in dark red. */
// prettier-ignore
const RAINBOW_PATHS: Stop[][] = [
  [[0, 0, 0, 0], [0, 0, 255, 0.17], [0, 255, 255, 0.38], [0, 255, 0, 0.5], [255, 255, 0, 0.64], [255, 0, 0, 0.86], [255, 255, 255, 1]],
  [[255, 0, 0, 0.86], [120, 0, 0, 1]],
]

/** A colour is looked up by the top four bits of each byte. */
const LEVELS = 16
const cellOf = (red: number, green: number, blue: number) =>
  ((red >> 4) * LEVELS + (green >> 4)) * LEVELS + (blue >> 4)

/** Less green than this share of a picture may be a camera's markings. */
const LEAST_GREEN = 0.01

/** How far one byte must exceed another to make a hue. */
const HUE_MARGIN = 40

/**
 * Each pixel's place on its palette, from 0, cold, to 1, hot. Iron, grey and their kin grow
 * brighter with heat, and a rainbow is followed by its hues. Black-hot is not recognised.
 */
export function placesOnPalette(rgb: Uint8Array): Float32Array {
  const places = new Float32Array(rgb.length / 3)
  const rainbow = isRainbow(rgb) ? (rainbowTable ??= tabulateRainbow()) : null
  for (let pixel = 0, at = 0; pixel < places.length; pixel++, at += 3) {
    places[pixel] = rainbow
      ? rainbow[cellOf(rgb[at], rgb[at + 1], rgb[at + 2])]
      : (0.299 * rgb[at] + 0.587 * rgb[at + 1] + 0.114 * rgb[at + 2]) / 255
  }
  return places
}

/** Only rainbows pass through green, where iron passes through purple. */
function isRainbow(rgb: Uint8Array): boolean {
  let [greens, purples] = [0, 0]
  for (let at = 0; at < rgb.length; at += 3) {
    const green = rgb[at + 1]
    if (green > rgb[at] + HUE_MARGIN && green > rgb[at + 2] - HUE_MARGIN) greens++
    else if (Math.min(rgb[at], rgb[at + 2]) > green + HUE_MARGIN) purples++
  }
  return greens > Math.max(purples, (LEAST_GREEN * rgb.length) / 3)
}

let rainbowTable: Float32Array | undefined

function tabulateRainbow(): Float32Array {
  const samples = RAINBOW_PATHS.flatMap((path) =>
    path
      .slice(1)
      .flatMap((end, leg) =>
        range(LEVELS + 1).map((step) =>
          path[leg].map((start, part) => start + ((end[part] - start) * step) / LEVELS),
        ),
      ),
  )
  const middle = (level: number) => ((level % LEVELS) + 0.5) * (256 / LEVELS)
  return new Float32Array(LEVELS ** 3).map((_, cell) => {
    const [red, green, blue] = [middle(cell >> 8), middle(cell >> 4), middle(cell)]
    const distance = (sample: number[]) =>
      (sample[0] - red) ** 2 + (sample[1] - green) ** 2 + (sample[2] - blue) ** 2
    return samples.reduce((best, sample) => (distance(sample) < distance(best) ? sample : best))[3]
  })
}
