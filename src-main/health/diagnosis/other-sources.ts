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

/** An induction motor lags its supply by up to this share. */
export const MOTOR_SLIP = 0.04
const DRIVE_NEIGHBOUR_SHARE = 0.3

/** A Hann window's main lobe reaches this many steps of resolution from its line. */
const LOBE = 2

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

  return (familyHz: number, { spacingHz = shaftHz, blows = 1 }) => {
    const isOwn = (hz: number) =>
      [-2, -1, 0, 1, 2].some((side) => isMultiple(hz + side * spacingHz, familyHz / blows, blur)) ||
      isMultiple(hz, spacingHz, blur)
    const foreign = strongest.filter(({ hz }) => !isOwn(hz))

    const driven = isOfDrive(spectrum, familyHz, shaftHz)

    return (point: Line): boolean => {
      if (point.prominence < CLEAR / 2) return false
      if (driven) return true
      // A point on the flank of a line is that line.
      const line = spectrum.lineAt(point.hz, LOBE * resolutionHz)
      if (knownHz.some((baseHz) => isMultiple(line.hz, baseHz, blur))) return true
      const isAt = (hz: number) => Math.abs(line.hz - hz) <= reachAt(line.hz, blur)
      const isHarmonicOf = ({ hz, amplitude }: Line) =>
        hz > shaftHz && amplitude >= RIVAL_SHARE * line.amplitude && isMultiple(line.hz, hz, blur)
      if (foreign.some(isHarmonicOf)) return true
      const stronger = foreign.filter(({ amplitude }) => amplitude >= line.amplitude)
      return stronger.some(
        (one) =>
          isAt(one.hz) ||
          stronger.some((other) => isAt(one.hz + other.hz) || isAt(one.hz - other.hz)),
      )
    }
  }
}

/** A variable-speed drive pulses at the even harmonics of its output, just above the shaft's. */
function isOfDrive(spectrum: LineSpectrum, hz: number, shaftHz: number): boolean {
  const order = 2 * Math.floor(hz / shaftHz / 2)
  if (order === 0 || hz / order > shaftHz * (1 + MOTOR_SLIP)) return false
  const at = (multiple: number) =>
    spectrum.lineAt((multiple * hz) / order, spectrum.resolutionHz / 3)
  const least = DRIVE_NEIGHBOUR_SHARE * at(order).amplitude
  return [order - 2, order + 2]
    .map(at)
    .some(({ prominence, amplitude }) => prominence >= CLEAR && amplitude >= least)
}
