import { powerOfTwoAtMost } from '../../signal/fft.ts'
import { smallest } from '../statistics.ts'
import { LEAST_SAMPLES, type FeatureSettings } from './window-features.ts'

export interface RecordShape {
  rateHz: number
  sampleCount: number
}

/** Below this many measurements, records are cut into short windows to learn from. */
const PLENTY = 1000
const SHORT_WINDOW_SECONDS = 0.25
const SHORT_WINDOW_SAMPLES = 2048
const LONG_WINDOW_SECONDS = 1
const MOST_WINDOWS = 40
const WINDOW_BUDGET = 12_000

/** The lowest value, ignoring a stray twentieth, so that one odd file does not set it for all. */
function lowestUsual(values: number[]): number {
  return Float64Array.from(values).sort()[Math.floor(values.length / 20)]
}

/** Settings for each sensor's records. All sensors share one window, so that they line up. */
export function chooseSettings(recordsBySensor: RecordShape[][], measurements: number) {
  const rates = recordsBySensor.map((records) => lowestUsual(records.map(({ rateHz }) => rateHz)))
  const shortest = smallest(
    recordsBySensor.map((records) =>
      lowestUsual(records.map(({ sampleCount, rateHz }) => sampleCount / rateHz)),
    ),
  )
  const wanted = measurements < PLENTY ? SHORT_WINDOW_SECONDS : LONG_WINDOW_SECONDS
  const windowSeconds = Math.min(shortest, Math.max(wanted, SHORT_WINDOW_SAMPLES / smallest(rates)))
  // A power of two, so that cached features stay valid while the history grows.
  const affordable = powerOfTwoAtMost(WINDOW_BUDGET / measurements)
  const maxWindows = Math.min(affordable, MOST_WINDOWS)
  return rates.map((rateHz): FeatureSettings => ({ rateHz, windowSeconds, maxWindows }))
}

/** Why a record cannot give features with these settings, if it cannot. */
export function unfitReason(record: RecordShape, settings: FeatureSettings): string | null {
  const seconds = record.sampleCount / record.rateHz
  const needed = Math.max(settings.windowSeconds / 4, LEAST_SAMPLES / settings.rateHz)
  if (record.rateHz < 0.9 * settings.rateHz) {
    return `sampled at ${record.rateHz} Hz, where the model needs ${settings.rateHz} Hz`
  }
  return seconds < needed ? `shorter than the ${Number(needed.toPrecision(2))} s needed` : null
}
