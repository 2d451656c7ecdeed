import type { Random } from '../../signal/random.ts'
import { CENTIKELVIN, ZERO_CELSIUS_K, type RadiometricFrame } from '../../vocabulary.ts'
import { fillNoise } from './noise.ts'
import { warmthAt } from './scene.ts'
import { PARTS, type RigState } from './state.ts'

const WIDTH = 160
const HEIGHT = 120
const PIXELS = WIDTH * HEIGHT

/** An uncooled sensor's errors in kelvin: each pixel's, each column's and the whole frame's. */
const PIXEL_NOISE = 0.06
const COLUMN_NOISE = 0.04
const FRAME_NOISE = 0.25

/** The room's air is this much warmer at the top of the picture than at its middle. */
const LAYERING_K = 0.8

/** A camera is never aimed quite the same way twice. */
const AIM_PIXELS = 2

/** A thermal camera on its tripod. Each call of the result takes one picture. */
export function createCamera(
  sensor: string,
  random: Random,
): (state: RigState) => RadiometricFrame {
  const aim = () => random.below(2 * AIM_PIXELS + 1) - AIM_PIXELS
  const views = partViews(aim(), aim())
  const columns = Array.from({ length: WIDTH }, () => COLUMN_NOISE * random.normal())
  const background = Float64Array.from({ length: PIXELS }, (_, pixel) => {
    const height = 1 - (2 * Math.floor(pixel / WIDTH)) / HEIGHT
    return columns[pixel % WIDTH] + LAYERING_K * height
  })
  const rises = new Float64Array(PIXELS)

  return ({ ambientC, temperaturesC }) => {
    fillNoise(rises, PIXEL_NOISE, random)
    addScaled(background, 1, rises)
    PARTS.forEach((part, index) => addScaled(views[index], temperaturesC[part] - ambientC, rises))
    const roomK = ZERO_CELSIUS_K + ambientC + FRAME_NOISE * random.normal()
    return {
      sensor,
      width: WIDTH,
      height: HEIGHT,
      counts: toCentikelvin(rises, roomK),
      scale: CENTIKELVIN,
    }
  }
}

/** For each part, how much of its rise each pixel shows. */
function partViews(shiftX: number, shiftY: number): Float64Array[] {
  const seen = Array.from({ length: PIXELS }, (_, pixel) =>
    warmthAt((pixel % WIDTH) + shiftX, Math.floor(pixel / WIDTH) + shiftY),
  )
  return PARTS.map((part) => {
    const sharp = Float64Array.from(seen, (warmth) => warmth[part] ?? 0)
    return blur(blur(sharp, 1), WIDTH)
  })
}

/** The lens spreads each point over its neighbours, which lie `stride` pixels away. */
function blur(image: Float64Array, stride: number): Float64Array {
  return image.map(
    (value, pixel) =>
      0.6 * value + 0.2 * ((image[pixel - stride] ?? value) + (image[pixel + stride] ?? value)),
  )
}

function addScaled(image: Float64Array, scale: number, out: Float64Array): void {
  for (let pixel = 0; pixel < PIXELS; pixel++) out[pixel] += scale * image[pixel]
}

function toCentikelvin(rises: Float64Array, roomK: number): Uint16Array {
  const centikelvin = new Uint16Array(PIXELS)
  // Storing truncates, so adding a half rounds.
  for (let pixel = 0; pixel < PIXELS; pixel++)
    centikelvin[pixel] = 100 * (roomK + rises[pixel]) + 0.5
  return centikelvin
}
