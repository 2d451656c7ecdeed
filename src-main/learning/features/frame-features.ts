import { celsiusOf } from '../../signal/radiometry.ts'
import { boxStatistics, type Box, type Frame } from '../../vocabulary.ts'
import type { Detection } from '../detector/detect.ts'
import { placesOnPalette } from '../detector/palette.ts'
import { range } from '../statistics.ts'

/** Saved models depend on every number in this file: changing one needs a new `FEATURE_VERSION`. */
export interface FrameSettings {
  /** The digest of the detector that the model keeps. */
  detector: string
  /** Whether it learned from temperatures, or from palette pictures. */
  radiometric: boolean
}

/** The shares of a frame's pixels whose heat is read, and the share that is taken for the room. */
const SHARES = [0.999, 0.99, 0.97, 0.9, 0.75, 0.5, 0.25]
const ROOM_SHARE = 0.1

const GRID = { columns: 8, rows: 6 }
const REGIONS = { most: 4, lowestScore: 0.3 }

/** Where each part lies in a frame's features, as [start, end). Heat is a rise over the room. */
export const FRAME_PARTS = {
  /** The heat at each of the shares, then the room's own. */
  spread: [0, 8],
  /** Each cell's mean heat, row by row. */
  grid: [8, 56],
  /** For each region, hottest first: its highest, mean and lowest heat, and its size. */
  regions: [56, 72],
  embedding: [72, 152],
} as const

/** What comes before the embedding, which the linear methods read. */
export const FRAME_STATISTICS = FRAME_PARTS.embedding[0]
export const FRAME_FEATURES = FRAME_PARTS.embedding[1]

/** One unit of heat is 10 K, or a tenth of a palette: about as telling as one of a log amplitude. */
const UNIT = { kelvin: 10, palette: 0.1 }

/** The room's temperature follows the seasons, not the machine, so it counts this much less. */
const ROOM_WEIGHT = 0.1

/** Shares of so many pixels are as good as those of all. */
const MOST_SORTED = 5000

export const framePart = (features: Float32Array, name: keyof typeof FRAME_PARTS) =>
  features.subarray(FRAME_PARTS[name][0], FRAME_PARTS[name][1])

export function frameFeatures(frame: Frame, { regions, embedding }: Detection): Float32Array {
  const isPicture = 'rgb' in frame
  const values = isPicture ? placesOnPalette(frame.rgb) : celsiusOf(frame)
  const unit = isPicture ? UNIT.palette : UNIT.kelvin
  const valueAt = sharesOf(values)
  const room = valueAt(ROOM_SHARE)
  const heat = (value = room) => (value - room) / unit
  const heatIn = (box: Box) => {
    const found = boxStatistics(values, frame.width, box)
    return [heat(found?.maxC), heat(found?.meanC), heat(found?.minC)]
  }

  const whole = { x: 0, y: 0, width: frame.width, height: frame.height }
  const sure = regions.slice(0, REGIONS.most).filter(({ score }) => score >= REGIONS.lowestScore)
  const sizeOf = (box: Box) => Math.sqrt((box.width * box.height) / values.length)
  const described = (sure.length > 0 ? sure : [whole])
    .map((box) => [...heatIn(box), sizeOf(box)])
    .sort(([a], [b]) => b - a)

  const features = new Float32Array(FRAME_FEATURES)
  const rises = SHARES.map((share) => heat(valueAt(share)))
  framePart(features, 'spread').set([...rises, ((isPicture ? 1 : ROOM_WEIGHT) * room) / unit])
  framePart(features, 'grid').set(cellsOf(whole).map((cell) => heatIn(cell)[1]))
  framePart(features, 'regions').set(
    range(REGIONS.most).flatMap((at) => described[at] ?? described.at(-1)!),
  )
  framePart(features, 'embedding').set(embedding)
  return features
}

/** Gives the value that a share of the pixels lie below, leaving out those that have none. */
function sharesOf(values: Float32Array): (share: number) => number {
  // An odd step does not keep to the same few columns.
  const step = Math.floor(values.length / MOST_SORTED) | 1
  const sorted = new Float32Array(Math.ceil(values.length / step))
    .map((_, at) => values[at * step])
    .filter((value) => !Number.isNaN(value))
    .sort()
  return (share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0
}

function cellsOf(whole: Box): Box[] {
  const [width, height] = [whole.width / GRID.columns, whole.height / GRID.rows]
  return range(GRID.rows).flatMap((row) =>
    range(GRID.columns).map((column) => ({ x: column * width, y: row * height, width, height })),
  )
}
