import { largest, median } from '../../signal/statistics.ts'
import { widenedToLines } from '../../signal/velocity.ts'
import {
  BAND_QUANTITIES,
  BANDS_HZ,
  HIGH_FREQUENCY_HZ,
  indicatorOfBand,
  unitFactor,
  type IndicatorValues,
  type OwnBand,
  type Spectrum,
  type Unit,
} from '../../vocabulary.ts'
import { MAINS_HZ } from '../diagnosis/speed.ts'
import { severityBandHz } from '../limits.ts'
import type { SensorReading } from '../reading.ts'
import { placeBand, type Reach } from './own-bands.ts'

/** What a waveform or a spectrum gives the engine. */
export type Measured = Pick<SensorReading, 'indicators' | 'span' | 'shaftLines'> &
  Partial<Pick<SensorReading, 'hasTransient' | 'flaw'>>

/** Bins that sum to the mean square, in the square of `unit`. */
export interface PowerSpectrum {
  power: ArrayLike<number>
  firstHz: number
  stepHz: number
  /** The bins may be finer than this, where the record was padded. */
  resolutionHz: number
  unit: Unit
}

const G_IN_MM_PER_S2 = 9806.65

/** A narrower band holds so few independent lines that it scatters more than a fault raises it. */
const FEWEST_BAND_LINES = 6

/** A motor's speed lies this near its nameplate's, whatever the load. */
const SPEED_REACH = 0.035

/** A shaft's line can be told from 0 Hz and from its harmonics after this many turns. */
const FEWEST_TURNS = 6

/** In power over the floor. Noise alone gets there once in ten thousand searches. */
const CLEAR_LINE = 25

/** Where a shaft of unknown speed is looked for. */
const SHAFT_HZ = [4, 130]

export const spectrumReach = ({
  unit,
  firstHz,
  stepHz,
  amplitudes,
}: Pick<Spectrum, 'unit' | 'firstHz' | 'stepHz' | 'amplitudes'>): Reach => ({
  unit,
  firstHz,
  maxHz: firstHz + (amplitudes.length - 1) * stepHz,
  resolutionHz: stepHz,
})

export function spectrumIndicators(
  spectrum: Spectrum,
  shaftRpm: number | null,
  bands: OwnBand[] = [],
): Measured {
  const { amplitudes, noiseBandwidth, firstHz, stepHz, unit } = spectrum
  const power = Float64Array.from(amplitudes, (amplitude) => amplitude ** 2 / noiseBandwidth)
  if (firstHz === 0) power[0] = 0
  const lines = { power, firstHz, stepHz, resolutionHz: stepHz, unit }
  const measured = spectralIndicators(lines, shaftRpm)
  const { indicators, span } = measured

  const isMotion = scalesOf(unit).isMotion
  if (isMotion) {
    const bandHz = widenedToLines(lines, severityBandHz(shaftRpm), noiseBandwidth)
    indicators.velocity = rmsBetween(lines, 'low', ...bandHz)
  }
  if (unitFactor(unit, 'mm/s') === null) {
    indicators[overallOf(unit)] = rmsBetween(lines, 'high', 0, span!.maxHz)
  }
  for (const band of bands) {
    const place = placeBand(band, shaftRpm, spectrumReach(spectrum))
    if (typeof place !== 'string')
      indicators[indicatorOfBand(band)] = ownBandRms(lines, band, place)
  }
  return measured
}

/** The indicator that is the RMS of a whole record in this unit. */
export function overallOf(unit: Unit) {
  if (unitFactor(unit, 'g')) return 'acceleration'
  if (unitFactor(unit, 'mm/s')) return 'velocity'
  return unitFactor(unit, 'µm') ? 'displacement' : 'rms'
}

/** The bands, and the shaft's first two harmonics. */
export function spectralIndicators(lines: PowerSpectrum, shaftRpm: number | null): Measured {
  const { power, firstHz, stepHz, resolutionHz } = lines
  const maxHz = firstHz + (power.length - 1) * stepHz
  const indicators: IndicatorValues = {}
  for (const hz of BANDS_HZ) {
    const isHeld = hz * Math.SQRT1_2 >= firstHz && hz * Math.SQRT2 <= maxHz
    if (isHeld && bandWidthHz(hz) >= FEWEST_BAND_LINES * resolutionHz) {
      indicators[`band-${hz}`] = bandRms(lines, hz)
    }
  }
  const shaftHz = shaftRpm && shaftRpm / 60
  const isResolved = (hz: number) => hz >= FEWEST_TURNS * resolutionHz && 2 * hz < maxHz
  if (shaftHz && isResolved(shaftHz)) {
    for (const harmonic of [1, 2] as const) {
      const hz = harmonic * shaftHz
      const reachHz = SPEED_REACH * hz + 2 * resolutionHz
      indicators[`${harmonic}x`] = rmsBetween(lines, 'low', hz - reachHz, hz + reachHz)
    }
  }
  const shaftLines = isResolved(shaftHz || 25) ? hasShaftLines(lines, shaftHz) : null
  const span = { maxHz, seconds: 1 / resolutionHz }
  return { indicators, span, shaftLines, ...(isSkiSlope(lines) && { flaw: 'settling' }) }
}

/** The spans just below and just inside the ISO band, and the least velocity there that matters. */
const SKI_SLOPE = { belowHz: [3, 9], insideHz: [10, 16], leastMmPerS: 0.5, coarsestHz: 2 } as const

/**
 * A sensor that rocks or has not settled gives noise that falls from 0 Hz on. Integrated, its tail can
 * pass for a velocity in zone D. A real line stands above what lies below it.
 */
function isSkiSlope(lines: PowerSpectrum): boolean {
  const { belowHz, insideHz, leastMmPerS, coarsestHz } = SKI_SLOPE
  const isSeen = lines.resolutionHz <= coarsestHz && lines.firstHz <= belowHz[0]
  if (!isSeen || !scalesOf(lines.unit).isMotion) return false
  const tail = rmsBetween(lines, 'low', ...insideHz)
  if (tail < Math.max(leastMmPerS, rmsBetween(lines, 'low', insideHz[1], 1000))) return false
  const [below, inside] = [belowHz, insideHz].map(([lowHz, highHz]) => {
    const [first, last] = binsBetween(lines, lowHz, highHz)
    return Array.prototype.slice.call(lines.power, first, last + 1) as number[]
  })
  return median(below) > largest(inside)
}

const bandWidthHz = (middleHz: number) => 0.35 * middleHz

/** What turns a bin's amplitude into mm/s (`low`) or g (`high`). Other units stay as they are. */
function scalesOf(unit: Unit) {
  const [toG, toMmPerS] = [unitFactor(unit, 'g'), unitFactor(unit, 'mm/s')]
  const turn = 2 * Math.PI
  if (toG) {
    const low = (hz: number) => (toG * G_IN_MM_PER_S2) / (turn * hz)
    return { isMotion: true, low, high: () => toG }
  }
  if (toMmPerS) {
    const high = (hz: number) => (toMmPerS * turn * hz) / G_IN_MM_PER_S2
    return { isMotion: true, low: () => toMmPerS, high }
  }
  const own = () => unitFactor(unit, 'µm') ?? 1
  return { isMotion: false, low: own, high: own }
}

function binsBetween({ power, firstHz, stepHz }: PowerSpectrum, lowHz: number, highHz: number) {
  const first = Math.max(firstHz > 0 ? 0 : 1, Math.ceil((lowHz - firstHz) / stepHz))
  return [first, Math.min(power.length - 1, Math.floor((highHz - firstHz) / stepHz))]
}

function rmsBetween(lines: PowerSpectrum, range: 'low' | 'high', lowHz: number, highHz: number) {
  const scale = scalesOf(lines.unit)[range]
  const [first, last] = binsBetween(lines, lowHz, highHz)
  let sum = 0
  for (let bin = first; bin <= last; bin++) {
    sum += lines.power[bin] * scale(lines.firstHz + bin * lines.stepHz) ** 2
  }
  return Math.sqrt(sum)
}

/** In the unit of the band's quantity. */
export const ownBandRms = (lines: PowerSpectrum, { quantity }: OwnBand, edges: [number, number]) =>
  rmsBetween(lines, BAND_QUANTITIES[quantity].range, ...edges)

/** A band fades out towards its neighbours' middles, so that a tone that drifts makes no step. */
function bandRms(lines: PowerSpectrum, middleHz: number): number {
  const { power, firstHz, stepHz } = lines
  const [lowHz, highHz] = [middleHz * Math.SQRT1_2, middleHz * Math.SQRT2]
  const [first, last] = binsBetween(lines, lowHz, highHz)
  let sum = 0
  for (let bin = first; bin <= last; bin++) {
    const hz = firstHz + bin * stepHz
    const weight =
      hz < middleHz ? (hz - lowHz) / (middleHz - lowHz) : (highHz - hz) / (highHz - middleHz)
    sum += weight * power[bin]
  }
  const scale = scalesOf(lines.unit)[middleHz < HIGH_FREQUENCY_HZ ? 'low' : 'high']
  return scale(middleHz) * Math.sqrt(sum)
}

/** Mains hum is there on a machine that stands, too. */
function hasShaftLines(lines: PowerSpectrum, shaftHz: number | null): boolean {
  const { power, firstHz, stepHz, resolutionHz } = lines
  const spans = shaftHz
    ? [1, 2, 3].map((harmonic) =>
        [-1, 1].map((side) => harmonic * shaftHz * (1 + side * SPEED_REACH)),
      )
    : [[Math.max(SHAFT_HZ[0], 3 * resolutionHz), SHAFT_HZ[1]]]
  const isHum = (hz: number) =>
    MAINS_HZ.some((mains) => Math.abs(hz - mains * Math.round(hz / mains)) < 0.6 * stepHz)
  const isAtHum = shaftHz !== null && isHum(shaftHz)

  return spans.some(([lowHz, highHz]) => {
    const [first, last] = binsBetween(lines, lowHz - stepHz, highHz + stepHz)
    const reachHz = 20 * resolutionHz
    const [from, to] = binsBetween(lines, lowHz - reachHz, highHz + reachHz)
    const floor = median(Array.prototype.slice.call(power, from, to + 1))
    for (let bin = first; bin <= last; bin++) {
      const isPeak = power[bin] > power[bin - 1] && power[bin] >= power[bin + 1]
      if (!isPeak || power[bin] <= CLEAR_LINE * floor) continue
      if (isAtHum || !isHum(firstHz + bin * stepHz)) return true
    }
    return false
  })
}
