import type { TurnedBox } from './thermal.ts'

/** A frame as the screens and reports show it. NaN marks a pixel without a temperature. */
export type Thermogram = { width: number; height: number } & (
  { celsius: Float32Array } | { rgb: Uint8Array }
)

export interface FrameStatistics {
  minC: number
  maxC: number
  meanC: number
}

/** Evenly spaced colours, from cold to hot. */
export const THERMAL_PALETTES = {
  iron: ['#00000a', '#2b0a6b', '#8a0f9a', '#cc2a6e', '#ee6a10', '#fbab00', '#ffe23c', '#fffff4'],
  rainbow: ['#10104a', '#1550dc', '#10b8d8', '#2cc450', '#ece41c', '#f58414', '#dc1c1c', '#fff0f0'],
  'white hot': ['#000000', '#ffffff'],
  'black hot': ['#ffffff', '#000000'],
} as const
export type ThermalPalette = keyof typeof THERMAL_PALETTES

/** The temperatures at the two ends of a palette. */
export type SpanC = [coldC: number, hotC: number]

const SHADES = 256
/** A narrower span would paint the sensor's noise as if it were a pattern. */
const LEAST_SPAN_K = 2

/** Whole degrees that take in every pixel of these pictures. */
export function fullSpan(...pictures: Thermogram[]): SpanC {
  const figures = pictures.flatMap(
    (picture) => ('celsius' in picture && boxStatistics(picture.celsius, picture.width)) || [],
  )
  if (figures.length === 0) return [0, LEAST_SPAN_K]
  const coldC = Math.floor(Math.min(...figures.map(({ minC }) => minC)))
  return [coldC, Math.ceil(Math.max(coldC + LEAST_SPAN_K, ...figures.map(({ maxC }) => maxC)))]
}

/** Red, green, blue and alpha. A palette picture keeps its colours; a pixel with none is clear. */
export function paintThermogram(
  picture: Thermogram,
  palette: ThermalPalette = 'iron',
  [coldC, hotC] = fullSpan(picture),
): Uint8ClampedArray<ArrayBuffer> {
  const rgba = new Uint8ClampedArray(4 * picture.width * picture.height)
  const celsius = 'celsius' in picture ? picture.celsius : null
  const colours = 'rgb' in picture ? picture.rgb : shadesOf(palette)
  const shadesPerK = SHADES / (hotC - coldC)
  for (let at = 0; at < rgba.length / 4; at++) {
    const shade = celsius
      ? Math.min(SHADES - 1, Math.max(0, Math.floor((celsius[at] - coldC) * shadesPerK)))
      : at
    if (Number.isNaN(shade)) continue
    for (let part = 0; part < 3; part++) rgba[4 * at + part] = colours[3 * shade + part]
    rgba[4 * at + 3] = 255
  }
  return rgba
}

function shadesOf(palette: ThermalPalette): Uint8ClampedArray {
  const stops = THERMAL_PALETTES[palette].map((hex) => parseInt(hex.slice(1), 16))
  return Uint8ClampedArray.from({ length: 3 * SHADES }, (_, at) => {
    const place = (Math.floor(at / 3) / (SHADES - 1)) * (stops.length - 1)
    const partOf = (stop: number) => (stops[stop] >> (16 - 8 * (at % 3))) & 255
    const [below, above] = [partOf(Math.floor(place)), partOf(Math.ceil(place))]
    return below + (above - below) * (place % 1)
  })
}

/** Takes the pixels whose centres lie in the box, and at least one. */
export function boxStatistics(
  celsius: Float32Array,
  width: number,
  box?: TurnedBox,
): FrameStatistics | null {
  const height = celsius.length / width
  const bounds = box && boundsOf(box)
  const [left, right] = bounds ? pixelSpan(bounds.x, bounds.width, width) : [0, width]
  const [top, bottom] = bounds ? pixelSpan(bounds.y, bounds.height, height) : [0, height]
  const holds = box?.turn ? holder(box) : null
  let [minC, maxC, sum, count] = [Infinity, -Infinity, 0, 0]
  for (let row = top; row < bottom; row++) {
    for (let at = row * width + left; at < row * width + right; at++) {
      const value = celsius[at]
      if (Number.isNaN(value) || holds?.(at - row * width + 0.5, row + 0.5) === false) continue
      if (value < minC) minC = value
      if (value > maxC) maxC = value
      sum += value
      count++
    }
  }
  return count > 0 ? { minC, maxC, meanC: sum / count } : null
}

/** The upright box that holds a turned one. */
export function boundsOf(box: TurnedBox): TurnedBox {
  if (!box.turn) return box
  const [cos, sin] = [Math.abs(Math.cos(box.turn)), Math.abs(Math.sin(box.turn))]
  const [width, height] = [box.width * cos + box.height * sin, box.width * sin + box.height * cos]
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height }
}

/** Half a pixel's diagonal, so that the thinnest box holds some pixel's centre. */
const LEAST_HALF_SIDE = 0.71

/** Tells whether a point lies in the box. */
export function holder({ x, y, width, height, turn = 0 }: TurnedBox) {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  const [along, across] = [width, height].map((side) => Math.max(LEAST_HALF_SIDE, side / 2))
  return (pointX: number, pointY: number) => {
    const [right, down] = [pointX - x - width / 2, pointY - y - height / 2]
    return (
      Math.abs(cos * right + sin * down) <= along && Math.abs(cos * down - sin * right) <= across
    )
  }
}

function pixelSpan(start: number, length: number, size: number): [number, number] {
  const first = Math.round(start)
  return [Math.max(0, first), Math.min(size, Math.max(first + 1, Math.round(start + length)))]
}
