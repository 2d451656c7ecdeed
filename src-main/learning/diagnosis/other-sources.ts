import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { MAINS_HZ } from './speed.ts'

/** The prominence of a line that counts: noise reaches it at one frequency in 400. */
export const CLEAR = 6

/** Only this many of the strongest lines are tried as the source of others. */
const SOURCES = 8
const SOURCE_PROMINENCE = 20
const SOURCE_ORDERS = 16

/** How well the speed and the mains frequency are known. */
const UNCERTAINTY = 0.002

/** In orders. In a record of a few turns, everything would otherwise be a shaft harmonic. */
const WIDEST_BLUR = 0.045

/** The frequencies of the sensor's own shaft, and of everything else that is known to turn. */
export interface Rotation {
  shaftHz: number
  othersHz: number[]
}

/**
 * For a family with its fundamental at `familyHz`, tells which lines have a likelier source: a
 * shaft, the mains, or stronger lines from outside the family. Drives fill an envelope with those,
 * their harmonics, and their sums and differences.
 */
export function explainer(spectrum: LineSpectrum, { shaftHz, othersHz }: Rotation) {
  const { resolutionHz } = spectrum
  const strongest = spectrum
    .peaks(3 * resolutionHz, SOURCE_ORDERS * shaftHz, SOURCE_PROMINENCE)
    .sort((one, other) => other.amplitude - one.amplitude)
    .slice(0, SOURCES)
  const blurHz = Math.min(resolutionHz / 2, WIDEST_BLUR * shaftHz)
  const reachAt = (hz: number) => Math.max(blurHz, UNCERTAINTY * hz)
  const isMultiple = (hz: number, baseHz: number) =>
    Math.abs(hz - baseHz * Math.max(1, Math.round(hz / baseHz))) <= reachAt(hz)
  // Magnetic forces and rectifiers pulse twice in each cycle of the mains.
  const knownHz = [shaftHz, ...othersHz, ...MAINS_HZ.map((hz) => 2 * hz)]

  return (familyHz: number, spacingHz = shaftHz) => {
    const isOwn = (hz: number) =>
      [-2, -1, 0, 1, 2].some((side) => isMultiple(hz + side * spacingHz, familyHz)) ||
      isMultiple(hz, spacingHz)
    const foreign = strongest.filter(({ hz }) => !isOwn(hz))

    return (line: Line): boolean => {
      if (line.prominence < CLEAR / 2) return false
      if (knownHz.some((baseHz) => isMultiple(line.hz, baseHz))) return true
      const isAt = (hz: number) => Math.abs(line.hz - hz) <= reachAt(line.hz)
      const stronger = foreign.filter(({ amplitude }) => amplitude >= line.amplitude)
      return stronger.some(
        (one) =>
          // The flank of a strong line, or one of its harmonics.
          Math.abs(one.hz - line.hz) < 2 * resolutionHz ||
          (one.hz > shaftHz && isMultiple(line.hz, one.hz)) ||
          stronger.some((other) => isAt(one.hz + other.hz) || isAt(one.hz - other.hz)),
      )
    }
  }
}
