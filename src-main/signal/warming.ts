import type { Box } from '../vocabulary.ts'
import { CLOSE_MATCH, type Alignment } from './align-frames.ts'
import { ranked, sampledPixels } from './sampled-pixels.ts'

/** Temperatures in °C, row by row. */
interface Picture {
  width: number
  height: number
  celsius: Float32Array
}

/** The coolest quarter of a picture is taken for the room, and its middle for the room's warmth. */
const ROOM_SHARE = 0.25
/** A lens spreads heat, so one pixel that stands further above its neighbours is a faulty one. */
const LONE_PIXEL_K = 2
/** Within this of the room, a place was background at the baseline. */
const BACKGROUND_K = 2
/** Someone who walks through the background is no warmer than this. */
const SKIN_C = 38

/** The room's temperature, as the coolest part of the picture shows it. */
export const backgroundOf = (picture: Picture) =>
  ranked(
    sampledPixels(picture.celsius).map((at) => picture.celsius[at]),
    ROOM_SHARE / 2,
  )

/** Gives the pixel of `baseline` that shows the place of a pixel of `now`, or -1 where none does. */
function placesIn({ width, height }: Picture, { scale, turn, shiftX, shiftY }: Alignment) {
  const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)]
  return (at: number) => {
    const x = (at % width) + 0.5
    const y = Math.floor(at / width) + 0.5
    const column = Math.floor(cos * x - sin * y + shiftX)
    const row = Math.floor(sin * x + cos * y + shiftY)
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1
  }
}

/**
 * How much warmer the room is than at the baseline, in kelvin. Of the two coolest quarters the one
 * that warmed more counts, so that a clearing sky or a draught does not pass for a hot machine.
 */
export function roomChange(now: Picture, baseline: Picture, toBaseline: Alignment): number {
  const placeOf = placesIn(now, toBaseline)
  const pairs = sampledPixels(now.celsius).flatMap((at) => {
    const before = baseline.celsius[placeOf(at)] ?? NaN
    return Number.isNaN(before) ? [] : { before, change: now.celsius[at] - before }
  })
  const changes = pairs.sort((a, b) => a.before - b.before).map(({ change }) => change)
  const quarter = Math.ceil(ROOM_SHARE * changes.length)
  const medians = [0, quarter].map((from) => ranked(changes.slice(from, from + quarter), 0.5))
  return Math.max(...medians)
}

/** How many pixels a place may be out by, once two pictures are aligned. */
export const slackOf = ({ width, height }: Picture, { match }: Alignment) =>
  Math.ceil(Math.max(width, height) / (match > CLOSE_MATCH ? 100 : 40))

export interface Expectation {
  /** The room at the baseline. */
  ambientC: number
  /** What a place that had this temperature at the baseline should have now. */
  expectedC(baselineC: number): number
}

/**
 * The place that is furthest above what is expected of it. Each is compared with the hottest of its
 * surroundings at the baseline, so that an edge that has moved a little does not pass for heat.
 */
export function largestWarming(
  now: Picture,
  baseline: Picture,
  toBaseline: Alignment,
  { ambientC, expectedC }: Expectation,
): { box: Box; maxC: number; riseK: number } | null {
  const { width, celsius } = now
  const slack = slackOf(now, toBaseline)
  const { hottest, cellColumns } = hottestAround(baseline, slack)
  const placeOf = placesIn(now, toBaseline)
  let [found, maxC, riseK] = [-1, NaN, -Infinity]
  for (let at = 0; at < celsius.length; at++) {
    const place = placeOf(at)
    if (place < 0) continue
    const cell =
      Math.floor(place / width / slack) * cellColumns + Math.floor((place % width) / slack)
    const allowedC = expectedC(hottest[cell])
    if (!(celsius[at] - allowedC > riseK && allowedC > -Infinity)) continue
    const valueC = believedC(now, at)
    const mayBePerson = baseline.celsius[place] < ambientC + BACKGROUND_K && valueC < SKIN_C
    const rise = mayBePerson ? Math.min(0, valueC - allowedC) : valueC - allowedC
    if (rise > riseK) [found, maxC, riseK] = [at, valueC, rise]
  }
  return found < 0 ? null : { box: pixelBox(now, found), maxC, riseK }
}

/** The hottest pixel of a picture that has temperatures. */
export function hottestPlace(picture: Picture): { box: Box; maxC: number } {
  let [found, maxC] = [0, -Infinity]
  for (let at = 0; at < picture.celsius.length; at++) {
    if (picture.celsius[at] > maxC) [found, maxC] = [at, picture.celsius[at]]
  }
  return { box: pixelBox(picture, found), maxC }
}

const pixelBox = ({ width }: Picture, at: number): Box => ({
  x: at % width,
  y: Math.floor(at / width),
  width: 1,
  height: 1,
})

/** A pixel's temperature, as far as its neighbours bear it out. */
function believedC({ width, celsius }: Picture, at: number): number {
  const around = [at - 1, at + 1, at - width, at + width].map((other) => celsius[other])
  const hottest = around.reduce((most, value) => (value > most ? value : most), -Infinity)
  return Math.min(celsius[at], hottest + LONE_PIXEL_K)
}

/** For cells of `side` pixels: the highest temperature in each and in the eight around it. */
function hottestAround({ width, height, celsius }: Picture, side: number) {
  const [cellColumns, cellRows] = [Math.ceil(width / side), Math.ceil(height / side)]
  const own = new Float32Array(cellColumns * cellRows).fill(-Infinity)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = Math.floor(y / side) * cellColumns + Math.floor(x / side)
      if (celsius[y * width + x] > own[cell]) own[cell] = celsius[y * width + x]
    }
  }
  const inRows = own.map((value, cell) => {
    const column = cell % cellColumns
    const left = column > 0 ? own[cell - 1] : value
    return Math.max(left, value, column < cellColumns - 1 ? own[cell + 1] : value)
  })
  const hottest = inRows.map((value, cell) =>
    Math.max(inRows[cell - cellColumns] ?? value, value, inRows[cell + cellColumns] ?? value),
  )
  return { hottest, cellColumns }
}
