import { bandEnvelopes, type BandEnvelope, type BandHz } from '../../signal/band-envelopes.ts'
import { lineSpectrum, type LineSpectrum } from '../../signal/lines.ts'
import type { FaultOrders, Waveform } from '../../vocabulary.ts'
import { range } from '../../signal/statistics.ts'

/** Parts a 6203's ball pass from the third shaft harmonic; any longer, and slip smears a line. */
const SEGMENT_TURNS = 64

/** More of a record adds time and no certainty. */
const MOST_TURNS = 320
const MOST_SAMPLES = 2 ** 20

/** The envelopes are read up to here, in orders, or to four inner-race harmonics if that is more. */
const ENVELOPE_ORDERS = 16

/** Octaves start here and every half octave above. Below it are the shaft's own tones. */
const LOWEST_BAND_HZ = 250
const LOWEST_BAND_ORDER = 12

/** Above the last octave an accelerometer hears a drive's switching better than the machine. */
const HIGHEST_BAND_HZ = 8000

/** The top octave, in shares of the rate. Higher up, a recorder's filter cuts in. */
const TOP = { low: 0.2, high: 0.4, slice: 0.025 }
/** A white floor keeps every slice of it within this ratio of the record's quietest. Resonances do not. */
const FLAT = 1.5

export interface BandSpectrum extends Omit<BandEnvelope, 'samples' | 'rateHz'> {
  /** Its amplitudes are depths of modulation. */
  spectrum: LineSpectrum
}

/** All that the rules read from one record. */
export interface Spectra {
  direct: LineSpectrum
  bands: BandSpectrum[]
  /** The top octave, where its spectrum is flat. */
  white: BandSpectrum | undefined
}

/** A record's spectra, and the speed of the sensor's shaft in it. */
export interface Examined {
  spectra: Spectra
  shaftHz: number
  /** `shaftHz` comes from the record's own lines. */
  refined: boolean
}

/** How much of a record is read, from its middle. */
export const analysedSeconds = ({ samples, rateHz }: Waveform, shaftHz: number) =>
  Math.min(Math.min(samples.length, MOST_SAMPLES) / rateHz, MOST_TURNS / shaftHz)

export function spectraOf(
  waveform: Waveform,
  shaftHz: number,
  orders: FaultOrders | null,
): Spectra {
  const { rateHz } = waveform
  const length = Math.round(rateHz * analysedSeconds(waveform, shaftHz))
  const start = (waveform.samples.length - length) >> 1
  const samples = waveform.samples.subarray(start, start + length)
  const options = { segmentSeconds: SEGMENT_TURNS / shaftHz, floorHz: 2 * shaftHz }

  const maxHz = shaftHz * Math.max(ENVELOPE_ORDERS, 4 * (orders?.bpfi ?? 0))
  // A band must be wide enough to hold three lines of the fastest family.
  const narrowestHz = shaftHz * Math.max(LOWEST_BAND_ORDER, 2.5 * (orders?.bpfi ?? 0))
  const direct = lineSpectrum(samples, rateHz, { ...options, padding: 1.2 })
  const whiteHz = whiteTop(direct, rateHz)
  const bands = bandEnvelopes(samples, rateHz, {
    bands: [...octaves(narrowestHz, rateHz), ...whiteHz],
    maxHz,
  }).map(({ samples, rateHz, bandHz, spectralKurtosis }): BandSpectrum => {
    // With no bearing given, only the few bands that hold impacts are read.
    let spectrum: LineSpectrum | undefined
    return {
      bandHz,
      spectralKurtosis,
      get spectrum() {
        return (spectrum ??= lineSpectrum(samples, rateHz, { ...options, padding: 2.5 }))
      },
    }
  })
  const white = bands.find(({ bandHz }) => whiteHz.includes(bandHz))
  return { direct, bands: bands.filter((band) => band !== white), white }
}

function whiteTop(direct: LineSpectrum, rateHz: number): BandHz[] {
  const sliceHz = TOP.slice * rateHz
  const powers = range(Math.round(TOP.high / TOP.slice)).map((slice) =>
    direct.powerIn(slice * sliceHz, (slice + 1) * sliceHz),
  )
  const top = powers.slice(Math.round(TOP.low / TOP.slice))
  return Math.max(...top) < FLAT * Math.min(...powers)
    ? [[TOP.low * rateHz, TOP.high * rateHz]]
    : []
}

function octaves(narrowestHz: number, rateHz: number): BandHz[] {
  const bands: BandHz[] = []
  // A fast spindle needs wide bands, and so high ones.
  const highestHz = Math.max(HIGHEST_BAND_HZ, 4 * narrowestHz)
  for (let octave = LOWEST_BAND_HZ; octave < rateHz / 2; octave *= 2) {
    for (const low of [octave, 1.5 * octave]) {
      const high = Math.min(2 * low, rateHz / 2)
      if (low <= highestHz && high - low >= Math.max(narrowestHz, low / 4)) bands.push([low, high])
    }
  }
  return bands
}
