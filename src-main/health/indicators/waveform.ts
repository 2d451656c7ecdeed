import { powerOfTwoAtLeast, SMALLEST_FFT } from '../../signal/fft.ts'
import { moments } from '../../signal/moments.ts'
import { largest, median, range } from '../../signal/statistics.ts'
import { covering, welch } from '../../signal/welch.ts'
import {
  HIGH_FREQUENCY_HZ,
  unitFactor,
  type FaultOrders,
  type IndicatorValues,
  type OwnBand,
  type Unit,
  type Waveform,
} from '../../vocabulary.ts'
import { FEWEST_TURNS } from '../diagnosis/limits.ts'
import { velocityOf, type Speed, type Velocities } from '../limits.ts'
import { placeBand, secondsToResolve, type Reach } from './own-bands.ts'
import { overallOf, ownBandRms, spectralIndicators, type Measured } from './spectrum.ts'

/** Raise this when `waveformIndicators` gives other values, so that stored ones are made again. */
export const INDICATORS_VERSION = 1

/** A spectrum's segments hold this many turns of the shaft, and at least this many seconds. */
const SEGMENT = { turns: 16, seconds: 0.5 }

const LONGEST_SEGMENT = 2 ** 20

/** The envelope is read up to this many times the highest fault frequency. */
const ENVELOPE_REACH = 8

/** Slip moves a bearing's lines, and a typed speed is a little off. */
const LINE_REACH = 0.04

/**
 * A damaged race strikes at least twice a turn, so each part must hold this many turns, or with no
 * speed this many seconds. A record that is too short for that is taken whole.
 */
const PARTS = { count: 5, turns: 0.45, seconds: 0.015 }

/** The parts' peaks lie within this ratio in noise, and in a bearing's regular impacts. */
const TRANSIENT = 2

export interface Shaft {
  rpm: number | null
  faultOrders: FaultOrders | null
}

/** The overall values that are stored with each waveform, and outlive its samples. */
export function overallIndicators(
  record: Velocities & { mean: number; rms: number; peak: number },
  { kind, unit }: { kind: string; unit: Unit },
  speed: Speed,
): IndicatorValues {
  if (kind === 'temperature') return { temperature: celsius(record.mean, unit) }
  if (kind === 'current') return { current: Math.hypot(record.mean, record.rms) }
  const overall = overallOf(unit)
  const factor = unitFactor(unit, 'g') ?? unitFactor(unit, 'mm/s') ?? unitFactor(unit, 'µm') ?? 1
  const indicators: IndicatorValues = {}
  // A velocity's peak, and its RMS over any other band, would be mistaken for the ISO value.
  if (overall === 'velocity') indicators.velocity = factor * record.rms
  else {
    indicators[overall] = factor * record.rms
    indicators.peak = factor * record.peak
  }
  const { velocityMmPerS } = velocityOf({ ...record, flaw: null }, speed)
  if (velocityMmPerS !== null) indicators.velocity = velocityMmPerS
  return indicators
}

const celsius = (value: number, unit: string) => (unit === '°F' ? (value - 32) / 1.8 : value)

/** All else that is trended of a vibration or a sound. */
export function waveformIndicators(waveform: Waveform, shaft: Shaft): Measured {
  const { samples, rateHz, unit } = waveform
  const seconds = Math.max(SEGMENT.seconds, shaft.rpm ? (60 * SEGMENT.turns) / shaft.rpm : 0)
  const lines = { ...powerOf(samples, rateHz, seconds), unit }
  const measured = spectralIndicators(lines, shaft.rpm)

  // Velocity and displacement hold too little up there, and so does a slow record.
  const toG = unitFactor(unit, 'g')
  const hasImpacts = (toG || overallOf(unit) === 'rms') && rateHz >= 4 * HIGH_FREQUENCY_HZ
  if (!hasImpacts) return measured

  const rectified = rectifiedHighPass(samples, rateHz)
  const { rms, peak, hasTransient } = repeatedIn(rectified, rateHz, shaft)
  const { indicators } = measured
  indicators.envelope = (toG ?? 1) * rms
  if (toG) indicators.impacts = toG * peak
  Object.assign(indicators, faultLines(rectified, rateHz, toG ?? 1, shaft))
  return { ...measured, hasTransient }
}

export const waveformReach = (sampleCount: number, rateHz: number, unit: Unit): Reach => ({
  unit,
  firstHz: 0,
  maxHz: rateHz / 2,
  resolutionHz: rateHz / Math.min(sampleCount, LONGEST_SEGMENT),
})

/** Each band's value, or null. A narrow one gets a finer spectrum, whatever the others need. */
export function waveformBands(waveform: Waveform, shaftRpm: number | null, bands: OwnBand[]) {
  const { samples, rateHz, unit } = waveform
  const spectra = new Map<number, ReturnType<typeof powerOf>>()
  return bands.map((band) => {
    const place = placeBand(band, shaftRpm, waveformReach(samples.length, rateHz, unit))
    if (typeof place === 'string') return null
    const length = powerOfTwoAtLeast(rateHz * Math.max(SEGMENT.seconds, secondsToResolve(place)))
    if (!spectra.has(length)) spectra.set(length, powerOf(samples, rateHz, (length - 1) / rateHz))
    return ownBandRms({ ...spectra.get(length)!, unit }, band, place)
  })
}

/** The RMS and the peak of the middle one of the record's parts, which one knock cannot move. */
function repeatedIn(rectified: Float32Array, rateHz: number, { rpm }: Shaft) {
  const shortest = rateHz * (rpm ? (60 * PARTS.turns) / rpm : PARTS.seconds)
  const count = rectified.length >= PARTS.count * shortest ? PARTS.count : 1
  const length = Math.floor(rectified.length / count)
  const parts = range(count).map((at) =>
    moments(rectified.subarray(at * length, (at + 1) * length)),
  )
  const peaks = parts.map(({ mean, peak }) => mean + peak)
  return {
    rms: median(parts.map(({ rms }) => rms)),
    peak: median(peaks),
    hasTransient: largest(peaks) > TRANSIENT * median(peaks),
  }
}

function powerOf(samples: Float32Array, rateHz: number, seconds: number) {
  const longest = Math.min(LONGEST_SEGMENT, powerOfTwoAtLeast(seconds * rateHz))
  const segments = covering(samples.length, Math.max(SMALLEST_FFT, longest))
  const size = powerOfTwoAtLeast(Math.max(SMALLEST_FFT, segments.length))
  return {
    power: welch(samples, segments, { size, remove: 'line' }),
    firstHz: 0,
    stepHz: rateHz / size,
    resolutionHz: rateHz / segments.length,
  }
}

function faultLines(rectified: Float32Array, rateHz: number, factor: number, shaft: Shaft) {
  const indicators: IndicatorValues = {}
  const { rpm, faultOrders: orders } = shaft
  if (!rpm || !orders || (rpm / 60) * (rectified.length / rateHz) < FEWEST_TURNS) return indicators
  const shaftHz = rpm / 60
  const pooled = Math.max(1, Math.floor(rateHz / (ENVELOPE_REACH * orders.bpfi * shaftHz)))
  const { power, stepHz } = powerOf(means(rectified, pooled), rateHz / pooled, 64 / shaftHz)
  const lineOrders = { bpfo: orders.bpfo, bpfi: orders.bpfi, bsf: 2 * orders.bsf, ftf: orders.ftf }
  for (const [name, order] of Object.entries(lineOrders)) {
    const [first, last] = [-1, 1].map((side) =>
      Math.round((order * shaftHz * (1 + side * LINE_REACH)) / stepHz + side),
    )
    const sum = power.subarray(Math.max(1, first), last + 1).reduce((total, bin) => total + bin, 0)
    indicators[name as keyof typeof lineOrders] = factor * Math.sqrt(sum)
  }
  return indicators
}

/** The magnitude of what passes a fourth-order Butterworth high-pass, once that has settled. */
function rectifiedHighPass(samples: Float32Array, rateHz: number): Float32Array {
  const filtered = Float32Array.from(samples)
  const warped = Math.tan((Math.PI * HIGH_FREQUENCY_HZ) / rateHz)
  for (const damping of [0.7654, 1.8478]) {
    const gain = 1 / (1 + damping * warped + warped ** 2)
    const a1 = 2 * (warped ** 2 - 1) * gain
    const a2 = (1 - damping * warped + warped ** 2) * gain
    let [x1, x2, y1, y2] = [filtered[0], filtered[0], 0, 0]
    for (let at = 0; at < filtered.length; at++) {
      const x = filtered[at]
      const y = gain * (x - 2 * x1 + x2) - a1 * y1 - a2 * y2
      x2 = x1
      x1 = x
      y2 = y1
      y1 = filtered[at] = y
    }
  }
  for (let at = 0; at < filtered.length; at++) filtered[at] = Math.abs(filtered[at])
  const settling = Math.ceil((2 * rateHz) / HIGH_FREQUENCY_HZ)
  return filtered.subarray(Math.min(settling, filtered.length >> 1))
}

function means(samples: Float32Array, run: number): Float32Array {
  const pooled = new Float32Array(Math.floor(samples.length / run))
  for (let place = 0, at = 0; place < pooled.length; place++) {
    let sum = 0
    for (const end = at + run; at < end; at++) sum += samples[at]
    pooled[place] = sum / run
  }
  return pooled
}
