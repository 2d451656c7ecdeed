import { bandEnvelopes, type BandEnvelope, type BandHz } from '../../signal/band-envelopes.ts'
import { lineSpectrum, type LineSpectrum } from '../../signal/lines.ts'
import type { FaultOrders, Waveform } from '../../vocabulary.ts'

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

export interface BandSpectrum extends Omit<BandEnvelope, 'samples' | 'rateHz'> {
  /** Its amplitudes are depths of modulation. */
  spectrum: LineSpectrum
}

/** All that the rules read from one record. */
export interface Spectra {
  direct: LineSpectrum
  bands: BandSpectrum[]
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
  const envelopes = bandEnvelopes(samples, rateHz, { bands: octaves(narrowestHz, rateHz), maxHz })
  return {
    direct: lineSpectrum(samples, rateHz, { ...options, padding: 1.2 }),
    bands: envelopes.map(({ samples, rateHz, ...band }) => ({
      ...band,
      spectrum: lineSpectrum(samples, rateHz, { ...options, padding: 2.5 }),
    })),
  }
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
