import type { Row } from './features/rows.ts'
import { part } from './features/window-features.ts'
import { largest, mean, quantile } from './statistics.ts'

/** What one sensor recorded during training. */
export interface Familiar {
  highestLogRms: number
  /** For each class: its mean log spectrum, and how far from that is still alike. */
  spectra: { centre: number[]; reach: number }[]
}

/** Twice the distance of a class's own outliers, and never under about 6 dB RMS. */
const REACH_MARGIN = 2
const LEAST_REACH = 0.7

/** How many times louder than anything in training is beyond what the model knows. */
const LOUDER_RATIO = 1.5

export function learnFamiliar(rowsByClass: Row[][], sensor: number): Familiar {
  const byClass = rowsByClass.map((rows) => seenBy(rows, sensor)).filter((seen) => seen.length > 0)
  const spectra = byClass.map((seen) => {
    const centre = meanSpectrum(seen)
    const distances = seen.map((features) => distance(part(features, 'spectrum'), centre))
    return { centre, reach: Math.max(LEAST_REACH, REACH_MARGIN * quantile(distances, 0.99)) }
  })
  return { highestLogRms: largest(byClass.flat().map(([logRms]) => logRms)), spectra }
}

/** How one measurement's windows compare with training, for a sensor that is present in them. */
export function compareWithFamiliar(familiar: Familiar, rows: Row[], sensor: number) {
  const seen = seenBy(rows, sensor)
  const spectrum = meanSpectrum(seen)
  return {
    unlike: familiar.spectra.every(({ centre, reach }) => distance(spectrum, centre) > reach),
    louder: mean(seen.map(([logRms]) => logRms)) > familiar.highestLogRms + Math.log(LOUDER_RATIO),
  }
}

const seenBy = (rows: Row[], sensor: number) =>
  rows.flatMap((row) => (row[sensor] ? [row[sensor]] : []))

function meanSpectrum(seen: Float32Array[]): number[] {
  const centre = Array.from(part(seen[0], 'spectrum'), () => 0)
  for (const features of seen) {
    const lines = part(features, 'spectrum')
    for (let line = 0; line < lines.length; line++) centre[line] += lines[line] / seen.length
  }
  return centre
}

function distance(spectrum: ArrayLike<number>, centre: number[]): number {
  let squares = 0
  for (let line = 0; line < centre.length; line++) squares += (spectrum[line] - centre[line]) ** 2
  return Math.sqrt(squares / centre.length)
}
