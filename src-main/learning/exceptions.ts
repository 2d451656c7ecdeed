import { indexOfLargest, mean } from '../signal/statistics.ts'
import { distance, meanPattern } from './familiarity.ts'
import { featuresOf, type Row } from './features/rows.ts'
import type { ModelCard, ModelSensor } from './model-card.ts'
import type { Example } from './training/dataset.ts'

/** For each sensor, its log RMS and its mean log spectrum, or a camera's like. Null where it is absent. */
type Signature = ({ logRms: number; pattern: number[] } | null)[]

/**
 * A label of the engineer's that the fitted model does not give back. A linear model cannot bend
 * round a lone measurement, and a network may not. It stands for whatever lies within `reach` of it.
 */
export interface Exception {
  /** An index into the classes. */
  label: number
  signature: Signature
  reach: number
}

/** Of the way to the nearest measurement with another label. Noise alone puts the next as far off. */
const REACH_SHARE = 0.8

/** In log units: 3 dB over a whole spectrum, and with this weight a fifth of the RMS. */
const MOST_REACH = 0.35
const RMS_WEIGHT = 2

/** Signatures are rounded to keep the card small. A gap under this is the very same measurement. */
const ITSELF = 0.001

const rounded = (value: number) => Math.round(1000 * value) / 1000

/** `missed` are those of `examples` that the model answers wrongly. */
export function exceptionsFor(sensors: ModelSensor[], missed: Example[], examples: Example[]) {
  if (missed.length === 0) return []
  const all = examples.map(({ label, rows }) => ({ label, signature: signatureOf(sensors, rows) }))
  return missed.map(({ label, rows }): Exception => {
    const signature = signatureOf(sensors, rows)
    let nearest = MOST_REACH / REACH_SHARE
    for (const other of all) {
      if (other.label !== label) nearest = gapUpTo(nearest, signature, other.signature)
    }
    return { label, signature, reach: Math.max(ITSELF, REACH_SHARE * nearest) }
  })
}

/**
 * The label that takes the place of the `fitted` one for a measurement, if any. A likeness may raise
 * a level but not lower it, since a signature does not hold every sign of damage.
 */
export function exceptionalLabel(
  { exceptions = [], sensors, target }: ModelCard,
  rows: Row[],
  fitted: number,
): number | null {
  if (exceptions.length === 0) return null
  const own = signatureOf(sensors, rows)
  const matches = exceptions.flatMap(({ label, signature, reach }) => {
    if (signature.some((sensor, at) => !sensor !== !own[at])) return []
    const limit = target === 'level' && label < fitted ? ITSELF : reach
    const gap = gapUpTo(limit, signature, own)
    return gap < limit ? [{ label, gap }] : []
  })
  const label = matches[indexOfLargest(matches.map(({ gap }) => -gap))]?.label ?? fitted
  return label === fitted ? null : label
}

function signatureOf(sensors: ModelSensor[], rows: Row[]): Signature {
  return sensors.map(({ kind }, sensor) => {
    const seen = featuresOf(rows, sensor)
    if (seen.length === 0) return null
    return {
      logRms: rounded(mean(seen.map(([logRms]) => logRms))),
      pattern: meanPattern(seen, kind).map(rounded),
    }
  })
}

/** How far apart the two are at the sensor where they differ most, or `limit` if that is less. */
function gapUpTo(limit: number, first: Signature, second: Signature): number {
  let gap = -Infinity
  for (const [at, own] of first.entries()) {
    const other = second[at]
    if (!own || !other) continue
    const ofRms = RMS_WEIGHT * Math.abs(own.logRms - other.logRms)
    gap = Math.max(gap, ofRms, ofRms < limit ? distance(own.pattern, other.pattern) : 0)
    if (gap >= limit) break
  }
  // With no sensor in common they cannot be compared.
  return gap < 0 ? limit : Math.min(gap, limit)
}
