import type { WaveletMap } from './types.ts'

/** Dark blue through green to yellow: it brightens steadily, so it also reads without colour. */
const RAMP = [
  [20, 18, 60],
  [58, 72, 138],
  [34, 140, 142],
  [100, 200, 96],
  [252, 232, 40],
]

export const RAMP_GRADIENT = `linear-gradient(to right, ${RAMP.map((rgb) => `rgb(${rgb})`)})`

/** How far below the highest value the colours reach. */
export const RAMP_DECIBELS = 40

/** `share` runs from 0 to 1. */
function colourAt(share: number): number[] {
  const place = share * (RAMP.length - 1)
  const lower = Math.min(RAMP.length - 2, Math.floor(place))
  return RAMP[lower].map(
    (from, channel) => from + (place - lower) * (RAMP[lower + 1][channel] - from),
  )
}

/** The map as a picture, highest frequency on top, and the amplitude of its brightest colour. */
export function waveletPicture({ rows }: WaveletMap) {
  const highest = Math.max(...rows.map((row) => Math.max(...row)))
  const image = new ImageData(rows[0].length, rows.length)
  for (const [at, value] of rows.toReversed().flat().entries()) {
    const share = 1 + (20 * Math.log10(value / (highest || 1))) / RAMP_DECIBELS
    image.data.set([...colourAt(Math.max(0, share)), 255], 4 * at)
  }
  const canvas = document.createElement('canvas')
  Object.assign(canvas, { width: image.width, height: image.height })
  canvas.getContext('2d')!.putImageData(image, 0, 0)
  return { url: canvas.toDataURL(), highest }
}
