import type { Line, LineSpectrum } from '../../signal/lines.ts'
import { MAINS_HZ } from './speed.ts'

/** The prominence of a line that counts: noise reaches it at one frequency in 400. */
export const CLEAR = 6

/** Only this many of the strongest lines are tried as the source of others. */
const SOURCES = 8
const SOURCE_PROMINENCE = 20
const SOURCE_ORDERS = 16
/** Sharp impacts have harmonics of much the same height, so the lowest may be this much weaker. */
const RIVAL_SHARE = 0.7

/** How well the speed and the mains frequency are known. */
const UNCERTAINTY = 0.002

/** In orders. In a record of a few turns, everything would otherwise be a shaft harmonic. */
const WIDEST_BLUR = 0.045

/** The frequencies of the sensor's own shaft, and of everything else that is known to turn. */
export interface Rotation {
  shaftHz: number
  othersHz: number[]
}

/** Two lines this close cannot be told apart. */
export const blurHz = (resolutionHz: number, shaftHz: number) =>
  Math.min(resolutionHz / 2, WIDEST_BLUR * shaftHz)

const reachAt = (hz: number, blur: number) => Math.max(blur, UNCERTAINTY * hz)

export const isMultiple = (hz: number, baseHz: number, blur: number) =>
  Math.abs(hz - baseHz * Math.max(1, Math.round(hz / baseHz))) <= reachAt(hz, blur)

/**
 * What has harmonics whether or not a bearing is damaged. Magnetic forces and rectifiers pulse
 * twice in each cycle of the mains. A slow shaft's harmonics lie so close that one always fits.
 */
export const knownSourcesHz = ({ shaftHz, othersHz }: Rotation) => [
  shaftHz,
  ...othersHz.filter((hz) => hz > shaftHz),
  ...MAINS_HZ.map((hz) => 2 * hz),
]

/**
 * For a family with its fundamental at `familyHz`, tells which lines have a likelier source: a
 * shaft, the mains, or stronger lines from outside the family. Drives fill an envelope with those,
 * their harmonics, and their sums and differences.
 */
export function explainer(spectrum: LineSpectrum, rotation: Rotation) {
  const { shaftHz } = rotation
  const { resolutionHz } = spectrum
  const strongest = spectrum
    .peaks(3 * resolutionHz, SOURCE_ORDERS * shaftHz, SOURCE_PROMINENCE)
    .sort((one, other) => other.amplitude - one.amplitude)
    .slice(0, SOURCES)
  const blur = blurHz(resolutionHz, rotation.shaftHz)
  const knownHz = knownSourcesHz(rotation)

  return (familyHz: number, spacingHz = shaftHz) => {
    const isOwn = (hz: number) =>
      [-2, -1, 0, 1, 2].some((side) => isMultiple(hz + side * spacingHz, familyHz, blur)) ||
      isMultiple(hz, spacingHz, blur)
    const foreign = strongest.filter(({ hz }) => !isOwn(hz))

    return (line: Line): boolean => {
      if (line.prominence < CLEAR / 2) return false
      if (knownHz.some((baseHz) => isMultiple(line.hz, baseHz, blur))) return true
      const isAt = (hz: number) => Math.abs(line.hz - hz) <= reachAt(line.hz, blur)
      const isHarmonicOf = ({ hz, amplitude }: Line) =>
        hz > shaftHz && amplitude >= RIVAL_SHARE * line.amplitude && isMultiple(line.hz, hz, blur)
      if (foreign.some(isHarmonicOf)) return true
      const stronger = foreign.filter(({ amplitude }) => amplitude >= line.amplitude)
      return stronger.some(
        (one) =>
          // The flank of a strong line.
          Math.abs(one.hz - line.hz) < 2 * resolutionHz ||
          stronger.some((other) => isAt(one.hz + other.hz) || isAt(one.hz - other.hz)),
      )
    }
  }
}
