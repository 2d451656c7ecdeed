import type { Line } from '../../signal/lines.ts'
import type { FaultOrders } from '../../vocabulary.ts'
import { largest } from '../../signal/statistics.ts'
import { blurHz, CLEAR, isMultiple, MOTOR_SLIP } from './other-sources.ts'
import type { BandSpectrum, Spectra } from './spectra.ts'

/** A blow rings the housing: its line has this many times the power that it has in a white band. */
const LEAST_RING = 2.5
/** Spikes lift even that band's kurtosis to this. */
const SPIKY = 1

const SURE_LINE = 20
const DRIVE_HARMONICS = [2, 4, 6]

export type LineTest = (band: BandSpectrum, line: Line) => boolean

/** Spikes that the cable picks up never pass through the machine, so they are alike in every band. */
function isPickUp({ direct, white }: Spectra, band: BandSpectrum, line: Line): boolean {
  if (!white || white.spectralKurtosis < SPIKY) return false
  const density = ({ bandHz: [low, high] }: BandSpectrum) =>
    direct.powerIn(low, high) / (high - low)
  const there = white.spectrum.lineAt(line.hz, white.spectrum.resolutionHz / 2)
  return (
    there.prominence >= CLEAR &&
    line.amplitude * density(band) < LEAST_RING * there.amplitude * density(white)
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
  const driveHz = driveFrequency(spectra, shaftHz, orders && orders.ftf * shaftHz)
  return (band, line) =>
    isPickUp(spectra, band, line) || (driveHz !== null && isOfDrive(band, line, driveHz, shaftHz))
}
