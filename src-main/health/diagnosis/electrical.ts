import type { Line } from '../../signal/lines.ts'
import type { FaultOrders } from '../../vocabulary.ts'
import { largest, smallest } from '../../signal/statistics.ts'
import { blurHz, CLEAR, isMultiple, MOTOR_SLIP } from './other-sources.ts'
import type { BandSpectrum, Spectra } from './spectra.ts'

/** A blow rings the housing: its line has this many times the power that it has in a white band. */
const LEAST_RING = 2.5
/** Spikes lift even that band's kurtosis to this. */
const SPIKY = 1

const SURE_LINE = 20
const DRIVE_HARMONICS = [2, 4, 6]

/**
 * An inverter's second and fourth harmonics together, over its sixth. Set between the Ottawa motors'
 * drives, which give 0.6 or more, and the damaged bearings of CWRU, which give up to a third.
 */
const BENEATH_SIXTH = 0.48
const LOWEST_SWITCHING_HZ = 1500

/** A band within this ratio of the quietest one's density does not ring. */
const UNRUNG = 2

export type LineTest = (band: BandSpectrum, line: Line) => boolean

const densityIn = ({ direct }: Spectra, { bandHz: [low, high] }: BandSpectrum) =>
  direct.powerIn(low, high) / (high - low)

/**
 * Spikes that the cable picks up never pass through the machine, so they are alike in every band.
 * `quiet` is a band that the machine does not ring in.
 */
function isPickUp(
  spectra: Spectra,
  quiet: BandSpectrum | undefined,
  band: BandSpectrum,
  line: Line,
) {
  if (!quiet || quiet.spectralKurtosis < SPIKY) return false
  const there = quiet.spectrum.lineAt(line.hz, quiet.spectrum.resolutionHz / 2)
  return (
    there.prominence >= CLEAR &&
    line.amplitude * densityIn(spectra, band) <
      LEAST_RING * there.amplitude * densityIn(spectra, quiet)
  )
}

/**
 * The frequency at which a drive feeds a two-pole motor, just above the shaft's, or null. Its
 * switching swells twice and four times a cycle. So may a damaged ball, but that has cage sidebands.
 */
function driveFrequency({ bands }: Spectra, shaftHz: number, cageHz: number | null): number | null {
  const [clearest] = bands
    .flatMap(({ spectrum }) => {
      const blur = blurHz(spectrum.resolutionHz, shaftHz)
      const near = (order: number) =>
        spectrum.peaks(order * shaftHz, order * shaftHz * (1 + MOTOR_SLIP), SURE_LINE)
      const isCarried = (hz: number) =>
        cageHz !== null &&
        [-cageHz, cageHz].every((side) => spectrum.lineAt(hz + side, blur).prominence >= CLEAR)
      return near(4).filter(
        ({ hz }) =>
          !isMultiple(hz, shaftHz, blur) &&
          !isCarried(hz) &&
          near(2).some((half) => Math.abs(2 * half.hz - hz) <= blur),
      )
    })
    .sort((one, other) => other.prominence - one.prominence)
  return clearest ? clearest.hz / 4 : null
}

/** A drive's odd harmonics, and the shaft's sidebands of any, are weaker than its even ones. */
function isOfDrive({ spectrum }: BandSpectrum, line: Line, driveHz: number, shaftHz: number) {
  const { hz, amplitude } = spectrum.lineAt(line.hz, spectrum.resolutionHz)
  const blur = blurHz(spectrum.resolutionHz, shaftHz)
  if (isMultiple(hz, 2 * driveHz, blur)) return true
  const even = DRIVE_HARMONICS.map(
    (harmonic) => spectrum.lineAt(harmonic * driveHz, blur).amplitude,
  )
  return (
    amplitude < largest(even) &&
    [-1, 0, 1].some((side) => isMultiple(hz + side * shaftHz, driveHz, blur))
  )
}

/** Tells the lines of an envelope that come from a cable or a drive, and not from blows. */
export function electricalLines(
  spectra: Spectra,
  shaftHz: number,
  orders: FaultOrders | null,
): LineTest {
  let driveHz: number | null | undefined
  return (band, line) => {
    if (isPickUp(spectra, spectra.white, band, line)) return true
    if (driveHz === undefined)
      driveHz = driveFrequency(spectra, shaftHz, orders && orders.ftf * shaftHz)
    return driveHz !== null && isOfDrive(band, line, driveHz, shaftHz)
  }
}

/**
 * The same from the record's deepest pulse, which needs no speed. An inverter's switching swells
 * most six times a cycle, and also twice and four times. Blows have little beneath their own rate.
 */
export function electricalPulses(
  spectra: Spectra,
  deepest: Line & { band: BandSpectrum },
  shaftHz: number | null,
): LineTest {
  const { bands, white } = spectra
  const depthAt = (hz: number) =>
    largest(
      bands
        .map(({ spectrum }) => spectrum.lineAt(hz, spectrum.resolutionHz / 4))
        .map(({ amplitude, prominence }) => (prominence >= CLEAR ? amplitude : 0)),
    )
  const driveHz = deepest.hz / 6
  const [second, fourth] = [depthAt(2 * driveHz), depthAt(4 * driveHz)]
  // No motor outruns its drive.
  const isDriven =
    driveHz >= (1 - MOTOR_SLIP) * (shaftHz ?? 0) &&
    deepest.band.bandHz[0] >= LOWEST_SWITCHING_HZ &&
    Math.min(second, fourth) > 0 &&
    second + fourth >= BENEATH_SIXTH * deepest.amplitude
  // A short record's top octave is too ragged to pass for white.
  const least = smallest(bands.map((band) => densityIn(spectra, band)))
  const quiet = white ?? bands.findLast((band) => densityIn(spectra, band) <= UNRUNG * least)
  return (band, line) =>
    isPickUp(spectra, quiet, band, line) ||
    (isDriven && isMultiple(line.hz, driveHz, band.spectrum.resolutionHz))
}
