import { toBlob } from '../../history/blobs.ts'
import { findFlaw } from '../../signal/flaw.ts'
import { moments } from '../../signal/moments.ts'
import { thermogramOf } from '../../signal/radiometry.ts'
import { amplitudeSpectrum } from '../../signal/spectrum.ts'
import { LIVE_SECONDS, type Capture, type Waveform } from '../../vocabulary.ts'
import { packThermogram } from '../thermal/frame-view.ts'
import type { Recorder } from './recorder.ts'
import type { Track } from './track.ts'

/** About one for each pixel of the view. */
const COLUMNS = 600
const SPECTRUM_LINES = 2048
const SPECTRUM_SAMPLES = 4 * SPECTRUM_LINES
const METER_SECONDS = 0.5

/** The view shows its waveforms a little late, so that they scroll evenly. */
const EXTRA_SECONDS = 0.5

/** Of a long record that came whole, the view shows the start. */
const MOST_SHOWN = 500_000

export interface Look {
  /** Whose spectrum is wanted. */
  sensor?: string
  /** The time of the frame that the view already has. */
  frameTime?: number
}

const packed = (values: Float32Array) => toBlob(values).toString('base64')

/** What the Live view draws, reduced to about as many numbers as it has pixels. */
export function createSignals({ cutter, state }: Recorder) {
  /** By the latest block or the record, so that nothing is worked out twice. */
  const reduced = new WeakMap<object, ReturnType<typeof reduceTrack>>()
  const spectra = new WeakMap<Waveform, ReturnType<typeof spectrumOf>>()

  function cached<Key extends object, Value>(
    all: WeakMap<Key, Value>,
    key: Key,
    make: () => Value,
  ) {
    if (!all.has(key)) all.set(key, make())
    return all.get(key)!
  }

  function picture() {
    const [live] = cutter.pictures.values()
    const [frame] = state.lastRecord?.frames ?? []
    return live ?? (frame && { frame, time: state.lastRecord!.time ?? 0 })
  }

  return {
    picture,
    look({ sensor, frameTime }: Look) {
      const { lastRecord } = state
      const channels = [
        ...[...cutter.tracks]
          .sort(([a], [b]) => a - b)
          .flatMap(([, track]) => cached(reduced, track.latest(), () => reduceTrack(track))),
        ...(lastRecord ? cached(reduced, lastRecord, () => reduceRecord(lastRecord)) : []),
      ]
      const chosen = channels.find(({ trace }) => trace.sensor === sensor) ?? channels.at(0)
      const shown = picture()
      return {
        traces: channels.map(({ trace }) => trace),
        spectrum: chosen ? cached(spectra, chosen.recent, () => spectrumOf(chosen.recent)) : null,
        frame: shown
          ? {
              time: shown.time,
              picture: shown.time === frameTime ? null : packThermogram(thermogramOf(shown.frame)),
            }
          : null,
      }
    },
  }
}

function reduceTrack(track: Track) {
  const { rateHz } = track
  // Columns keep their samples as they scroll, or they would shimmer.
  const perColumn = Math.max(1, Math.round((LIVE_SECONDS * rateHz) / COLUMNS))
  const wanted = track.end() - Math.round((LIVE_SECONDS + EXTRA_SECONDS) * rateHz)
  const from = Math.max(track.start(), perColumn * Math.ceil(wanted / perColumn))
  const lastSecond = track.blocksOf(track.end() - rateHz, rateHz)
  return track.read(from, track.end() - from).map((waveform, at) => {
    const clipped = lastSecond.some((block) => block.clipped[at])
    const fullScale = track.latest().fullScales[at] as number | null
    const endSeconds = (track.end() / rateHz) as number | null
    return reduce(waveform, perColumn, METER_SECONDS, { clipped, fullScale, endSeconds })
  })
}

function reduceRecord({ waveforms }: Capture) {
  return waveforms.map((whole) => {
    const waveform = { ...whole, samples: whole.samples.subarray(0, MOST_SHOWN) }
    const facts = { clipped: false, fullScale: null, endSeconds: null }
    return reduce(waveform, Math.ceil(waveform.samples.length / COLUMNS), Infinity, facts)
  })
}

/** `endSeconds` is where a stream has got to, and null for a record that stands still. */
function reduce(
  waveform: Waveform,
  perColumn: number,
  meterSeconds: number,
  facts: { clipped: boolean; fullScale: number | null; endSeconds: number | null },
) {
  const { samples, ...described } = waveform
  const metered = samples.subarray(
    -Math.ceil(Math.min(samples.length, meterSeconds * waveform.rateHz)),
  )
  const { mean, rms, peak } = moments(metered)
  const oscillates = waveform.kind === 'vibration' || waveform.kind === 'sound'
  const flaw = oscillates ? findFlaw(metered, rms) : null
  return {
    recent: { ...waveform, samples: samples.slice(-SPECTRUM_SAMPLES) },
    trace: {
      ...{ ...described, ...facts, mean, rms, peak },
      clipped: facts.clipped || flaw === 'clipped',
      dead: flaw === 'flat',
      seconds: samples.length / waveform.rateHz,
      columnSeconds: perColumn / waveform.rateHz,
      /** Float32: each column's lowest and highest value. */
      columns: packed(columnsOf(samples, perColumn)),
    },
  }
}

function columnsOf(samples: Float32Array, perColumn: number): Float32Array {
  const columns = new Float32Array(2 * Math.ceil(samples.length / perColumn))
  for (let column = 0, at = 0; at < samples.length; column += 2) {
    let [lowest, highest] = [Infinity, -Infinity]
    for (const end = Math.min(samples.length, at + perColumn); at < end; at++) {
      if (samples[at] < lowest) lowest = samples[at]
      if (samples[at] > highest) highest = samples[at]
    }
    columns[column] = lowest
    columns[column + 1] = highest
  }
  return columns
}

function spectrumOf({ sensor, unit, samples, rateHz }: Waveform) {
  const { stepHz, amplitudes } = amplitudeSpectrum(samples, rateHz, { maxLines: SPECTRUM_LINES })
  return { sensor, unit, stepHz, amplitudes: packed(amplitudes) }
}
