import { envelope } from '../../signal/envelope.ts'
import { powerOfTwoAtMost } from '../../signal/fft.ts'
import { mfcc } from '../../signal/mfcc.ts'
import { moments } from '../../signal/moments.ts'
import { resample } from '../../signal/resample.ts'
import { powerSpectrum } from '../../signal/spectrum.ts'
import type { SensorKind, Waveform } from '../../vocabulary.ts'
import { orderEvidence } from './order-evidence.ts'
import { clamp } from '../../signal/statistics.ts'
import { USABLE_SHARE, writeBands } from './bands.ts'
import { FRAME_FEATURES } from './frame-features.ts'
import { bandsOf, viewFeatureCount, viewPart, type ViewPart, type ViewSet } from './view-parts.ts'
import { windowOrders, type Rotation } from './window-orders.ts'

/** Saved models depend on every number in this file: changing one needs a new version. */
export const FEATURE_VERSION = 1

export interface FeatureSettings {
  /** Records are resampled to this, so that a model cannot learn the rate. */
  rateHz: number
  windowSeconds: number
  maxWindows: number
  /** For `mvda`, and for `joint` on conditions. */
  views?: ViewSet
  /** Brings records into the unit that a shared model learned in, where the asset's is another. */
  gain?: number
}

export const windowLength = ({ windowSeconds, rateHz }: FeatureSettings) =>
  Math.round(windowSeconds * rateHz)

/** How many windows cover each sample. Only the published ones overlap. */
export const overlapOf = ({ views }: FeatureSettings) => (views === 'published' ? 4 : 1)

/** A record needs this many turns of the shaft to part a fault's lines from their neighbours. */
const LEAST_TURNS = 20

/** The spectrum's segment, and so the shortest window. */
export const LEAST_SAMPLES = 256

export const MFCC_COEFFICIENTS = 13
export const MFCC_FRAMES = 16

/** Where each part lies in one window's features, as [start, end). All but MFCCs are logarithms. */
export const PARTS = {
  /** RMS, peak, kurtosis, and the spread and highest of eight frames' RMS. */
  levels: [0, 5],
  /** Evenly spaced lines. */
  spectrum: [5, 109],
  /** Finer bands over the lowest twentieth, where the shaft and supply lines are. */
  lowSpectrum: [109, 133],
  envelopeSpectrum: [133, 157],
  /** Sound only, [frames, coefficients]. */
  mfcc: [157, 157 + MFCC_FRAMES * MFCC_COEFFICIENTS],
} as const

/** The parts that vibration and sound share. */
export const COMMON_FEATURES = PARTS.mfcc[0]

export const featureCount = (kind: SensorKind) =>
  kind === 'thermal' ? FRAME_FEATURES : kind === 'sound' ? PARTS.mfcc[1] : COMMON_FEATURES

/** With the view parts, which come last. */
export const windowSize = (kind: Waveform['kind'], { views }: FeatureSettings) =>
  featureCount(kind) + viewFeatureCount(views)

export const part = (features: Float32Array, name: keyof typeof PARTS) =>
  features.subarray(PARTS[name][0], PARTS[name][1])

/** [windows, features]. Windows are spread evenly over the record. */
export function waveformFeatures(
  waveform: Waveform,
  settings: FeatureSettings,
  rotation: Rotation | null = null,
): Float32Array {
  const { rateHz, maxWindows, views, gain } = settings
  const recorded = gain ? waveform.samples.map((value) => gain * value) : waveform.samples
  const samples = resample(recorded, waveform.rateHz, rateHz)
  const length = Math.min(samples.length, windowLength(settings))
  const overlapped = length - length / overlapOf(settings)
  const room = samples.length - overlapped
  const windows = clamp(Math.floor(room / (length - overlapped)), 1, maxWindows)
  const size = windowSize(waveform.kind, settings)
  const features = new Float32Array(windows * size)

  const isLong = rotation && (samples.length / rateHz) * (rotation.rpm / 60) >= LEAST_TURNS
  const recordOrders = isLong ? orderEvidence({ ...waveform, samples, rateHz }, rotation) : null
  for (let window = 0; window < windows; window++) {
    const start = Math.floor((window * room) / windows)
    const own = samples.subarray(start, start + length)
    const out = features.subarray(window * size, (window + 1) * size)
    const demodulated = describeWindow(own, waveform.kind, settings, out)
    if (views !== 'orders') continue
    const write = (name: ViewPart, values: ArrayLike<number> | null) =>
      values ? viewPart(out, views, name).set(values) : viewPart(out, views, name).fill(NaN)
    write('recordOrders', recordOrders)
    write('windowOrders', rotation && windowOrders(demodulated, rotation))
  }
  return features
}

/** Fills `out`, and gives the window's envelope. */
function describeWindow(
  samples: Float32Array,
  kind: Waveform['kind'],
  settings: FeatureSettings,
  out: Float32Array,
) {
  const { rateHz, views } = settings
  const { mean, rms, peak, kurtosis } = moments(samples)
  // Relative to the signal, so that the features do not depend on the size of its unit.
  const floor = 1e-12 * rms * rms + 1e-30
  const logAmplitude = (power: number) => 0.5 * Math.log(power + floor)

  const frames = frameRms(samples, 8)
  const spread = moments(frames)
  const amplitudes = [rms, peak, spread.rms, Math.max(...frames)]
  const [logRms, logPeak, logSpread, logHighest] = amplitudes.map((a) => logAmplitude(a * a))
  out.set([logRms, logPeak, Math.log(kurtosis || 3), logSpread, logHighest])

  const lines = part(out, 'spectrum')
  const coarse = powerSpectrum(samples, { segment: LEAST_SAMPLES })
  for (let line = 0; line < lines.length; line++) lines[line] = logAmplitude(coarse[line + 1])

  logBands(samples, 0.025, part(out, 'lowSpectrum'), logAmplitude)
  const band = { lowHz: (USABLE_SHARE - 0.25) * rateHz, highHz: USABLE_SHARE * rateHz }
  const demodulated = envelope(samples, rateHz, band)
  const top = (0.04 * rateHz) / demodulated.rateHz
  logBands(demodulated.samples, top, part(out, 'envelopeSpectrum'), logAmplitude)

  if (views) writeBands(samples, { mean, floor, length: windowLength(settings) }, bandsOf(out))
  if (views === 'published') {
    // A short record is repeated to fill the CNNs' input.
    const own = viewPart(out, views, 'samples')
    for (let at = 0; at < own.length; at++) own[at] = samples[at % samples.length] - mean
  }
  if (kind === 'sound') {
    writeMfcc(
      samples.map((value) => value - mean),
      rateHz,
      part(out, 'mfcc'),
    )
  }
  return demodulated
}

function frameRms(samples: Float32Array, frames: number): Float32Array {
  const length = Math.floor(samples.length / frames)
  return Float32Array.from(
    { length: frames },
    (_, frame) => moments(samples.subarray(frame * length, (frame + 1) * length)).rms,
  )
}

/** Bands that widen with frequency, up to `top` cycles a sample. */
function logBands(
  samples: Float32Array,
  top: number,
  out: Float32Array,
  logAmplitude: (power: number) => number,
): void {
  const segment = Math.min(4096, 2 ** Math.round(Math.log2(samples.length)))
  const power = powerSpectrum(samples, { segment })
  const edge = (band: number) => 1 + Math.floor(top * segment * (band / out.length) ** 1.5)
  for (let band = 0; band < out.length; band++) {
    const bins = power.subarray(edge(band), Math.max(edge(band + 1), edge(band) + 1))
    out[band] = logAmplitude(bins.reduce((total, bin) => total + bin) / bins.length)
  }
}

function writeMfcc(samples: Float32Array, rateHz: number, out: Float32Array): void {
  const frame = clamp(powerOfTwoAtMost(samples.length / 8), LEAST_SAMPLES / 2, 1024)
  const hop = Math.max(1, Math.floor((samples.length - frame) / (MFCC_FRAMES - 1)))
  const maxHz = Math.min(8000, USABLE_SHARE * rateHz)
  const { values } = mfcc(samples, rateHz, { coefficients: MFCC_COEFFICIENTS, maxHz, frame, hop })
  out.set(values.subarray(0, out.length))
}

/** Averages `values` down to the length of `out`. */
export function pool(values: Float32Array, out: Float32Array): Float32Array {
  for (let index = 0; index < out.length; index++) {
    const start = Math.floor((index * values.length) / out.length)
    const end = Math.floor(((index + 1) * values.length) / out.length)
    let total = 0
    for (let at = start; at < end; at++) total += values[at]
    out[index] = total / (end - start)
  }
  return out
}
