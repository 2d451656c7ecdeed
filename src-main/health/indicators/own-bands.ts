import {
  bandEdgesHz,
  unitFactor,
  type BandObstacle,
  type OwnBand,
  type Unit,
} from '../../vocabulary.ts'

/** What a record can show. */
export interface Reach {
  unit: Unit
  firstHz: number
  maxHz: number
  resolutionHz: number
}

/**
 * In lines. A Hann window spreads a tone over three, and an offset over the first two, which
 * integration would swell.
 */
const FEWEST_LINES = { across: 3, below: 2 }

/** Where the band lies in this record, or why the record cannot give it. */
export function placeBand(
  band: OwnBand,
  shaftRpm: number | null,
  { unit, firstHz, maxHz, resolutionHz }: Reach,
): [lowHz: number, highHz: number] | BandObstacle {
  if (!unitFactor(unit, 'g') && !unitFactor(unit, 'mm/s')) return 'unit'
  const edges = bandEdgesHz(band, shaftRpm && shaftRpm / 60)
  if (!edges) return 'speed'
  const [lowHz, highHz] = edges
  // A spectrum "to 1000 Hz" often has its last line just under that.
  if (highHz > maxHz + resolutionHz) return 'high'
  if (lowHz < Math.max(firstHz - resolutionHz, FEWEST_LINES.below * resolutionHz)) return 'low'
  return highHz - lowHz < FEWEST_LINES.across * resolutionHz ? 'narrow' : edges
}

/** The seconds of waveform that resolve a band with room to spare. */
export const secondsToResolve = ([lowHz, highHz]: [number, number]) =>
  3 * Math.max(FEWEST_LINES.across / (highHz - lowHz), FEWEST_LINES.below / lowHz)
