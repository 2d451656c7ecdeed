import { FRAME_STATISTICS } from './features/frame-features.ts'
import { featuresOf, type Row } from './features/rows.ts'
import { part } from './features/window-features.ts'
import type { ModelSensor } from './model-card.ts'
import { largest, mean, quantile } from '../signal/statistics.ts'

/** What one sensor recorded in training, for each class. Null where it never saw that class. */
export type Familiar = ({
  /** The mean log spectrum, or a camera's mean statistics, and how far from it is still alike. */
  centre: number[]
  reach: number
  /** The log RMS that all but a few odd records stay below, and the highest of all. */
  usualLogRms: number
  highestLogRms: number
} | null)[]

/** Twice the distance of a class's own outliers, and never under about 6 dB RMS. */
const REACH_MARGIN = 2
const LEAST_REACH = { vibration: 0.7, sound: 0.7, thermal: 0.4 }

/** How many times louder than anything in training is beyond what the model knows. */
const LOUDER_RATIO = 1.5

type Kind = ModelSensor['kind']

const patternOf = (features: Float32Array, kind: Kind) =>
  kind === 'thermal' ? features.subarray(0, FRAME_STATISTICS) : part(features, 'spectrum')

export function learnFamiliar(rowsByClass: Row[][], sensor: number, kind: Kind): Familiar {
  return rowsByClass.map((rows) => {
    const seen = featuresOf(rows, sensor)
    if (seen.length === 0) return null
    const centre = meanPattern(seen, kind)
    const distances = seen.map((features) => distance(patternOf(features, kind), centre))
    const logRms = seen.map(([value]) => value)
    return {
      centre,
      reach: Math.max(LEAST_REACH[kind], REACH_MARGIN * quantile(distances, 0.99)),
      usualLogRms: quantile(logRms, 0.995),
      highestLogRms: largest(logRms),
    }
  })
}

/** How one measurement's windows compare with training, for a sensor that is present in them. */
export function compareWithFamiliar(
  familiar: Familiar,
  rows: Row[],
  { sensor, kind, label }: { sensor: number; kind: Kind; label: number },
) {
  const seen = featuresOf(rows, sensor)
  const pattern = meanPattern(seen, kind)
  const logRms = mean(seen.map(([value]) => value)) - Math.log(LOUDER_RATIO)
  const classes = familiar.filter((known) => known !== null)
  return {
    unlike: classes.every(({ centre, reach }) => distance(pattern, centre) > reach),
    louder: classes.every(({ highestLogRms }) => logRms > highestLogRms),
    louderThanClass: logRms > (familiar[label]?.usualLogRms ?? Infinity),
  }
}

export function meanPattern(seen: Float32Array[], kind: Kind): number[] {
  const centre = Array.from(patternOf(seen[0], kind), () => 0)
  for (const features of seen) {
    const lines = patternOf(features, kind)
    for (let line = 0; line < lines.length; line++) centre[line] += lines[line] / seen.length
  }
  return centre
}

export function distance(pattern: ArrayLike<number>, centre: number[]): number {
  let squares = 0
  for (let line = 0; line < centre.length; line++) squares += (pattern[line] - centre[line]) ** 2
  return Math.sqrt(squares / centre.length)
}
