import { powerOfTwoAtMost } from '../../signal/fft.ts'
import type { Target } from '../../vocabulary.ts'
import { largest, smallest } from '../../signal/statistics.ts'
import { PUBLISHED_WINDOW, type ViewSet } from './view-parts.ts'
import { LEAST_SAMPLES, overlapOf, type FeatureSettings } from './window-features.ts'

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

/** Conditions are often learned from a single record each, so more of it is used. */
const MOST_CONDITION_WINDOWS = 128
const MOST_PUBLISHED_WINDOWS = 400

/** Conditions get the published window, unless its lines would be wider than this. */
const WIDEST_LINE_HZ = 16

/** The lowest value, ignoring a stray twentieth, so that one odd file does not set it for all. */
function lowestUsual(values: number[]): number {
  return Float64Array.from(values).sort()[Math.floor(values.length / 20)]
}

/** Settings for each sensor's records. All sensors share one window, so that they line up. */
export function chooseSettings(
  recordsBySensor: RecordShape[][],
  measurements: number,
  { target, views }: { target: Target; views?: ViewSet },
) {
  const rates = recordsBySensor.map((records) => lowestUsual(records.map(({ rateHz }) => rateHz)))
  const shortest = smallest(
    recordsBySensor.map((records) =>
      lowestUsual(records.map(({ sampleCount, rateHz }) => sampleCount / rateHz)),
    ),
  )
  const isBrief = target === 'condition' && largest(rates) <= WIDEST_LINE_HZ * PUBLISHED_WINDOW
  const wanted = measurements < PLENTY ? SHORT_WINDOW_SECONDS : LONG_WINDOW_SECONDS
  const windowSeconds = Math.min(
    shortest,
    isBrief
      ? PUBLISHED_WINDOW / smallest(rates)
      : Math.max(wanted, SHORT_WINDOW_SAMPLES / smallest(rates)),
  )
  // A power of two, so that cached features stay valid while the history grows.
  const affordable = powerOfTwoAtMost(Math.max(1, WINDOW_BUDGET / measurements))
  if (views === 'published') {
    const maxWindows = Math.min(affordable, MOST_PUBLISHED_WINDOWS)
    return rates.map((rateHz): FeatureSettings => ({
      rateHz,
      windowSeconds: PUBLISHED_WINDOW / rateHz,
      maxWindows,
      views,
    }))
  }
  const maxWindows = Math.min(affordable, isBrief ? MOST_CONDITION_WINDOWS : MOST_WINDOWS)
  return rates.map((rateHz): FeatureSettings => ({ rateHz, windowSeconds, maxWindows, views }))
}

/** The same features as `settings` give, without a limit on windows that the record cannot reach. */
export function settingsForRecord(record: RecordShape, settings: FeatureSettings): FeatureSettings {
  const windows = Math.round(record.sampleCount / record.rateHz / settings.windowSeconds)
  const most = overlapOf(settings) === 1 ? Math.max(1, windows) : Infinity
  return { ...settings, maxWindows: Math.min(settings.maxWindows, most) }
}

/** Why a record cannot give features with these settings, if it cannot. */
export function unfitReason(record: RecordShape, settings: FeatureSettings): string | null {
  const seconds = record.sampleCount / record.rateHz
  // Bands can be read from a published window at any rate.
  const enough = Math.min(
    settings.windowSeconds / 4,
    settings.views ? PUBLISHED_WINDOW / settings.rateHz : Infinity,
  )
  const needed = Math.max(enough, LEAST_SAMPLES / settings.rateHz)
  if (record.rateHz < 0.9 * settings.rateHz) {
    return `sampled at ${record.rateHz} Hz, where the model needs ${settings.rateHz} Hz`
  }
  return seconds < needed ? `shorter than the ${Number(needed.toPrecision(2))} s needed` : null
}
