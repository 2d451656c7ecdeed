import { forecast } from '../../learning/forecast.ts'
import { figure } from '../../reports/wording.ts'
import { LEVELS, roughSpan, type Level, type Outlook } from '../../vocabulary.ts'
import type { GradedHistory } from './grade.ts'
import { clockTimeOf } from './rule.ts'
import { presentLife } from './vibration.ts'

/**
 * Null for undated measurements, where the rise since the last repair shows no steady climb, and
 * where the verdict's `level` is already as bad as what the climb would reach.
 */
export function forecastOf(history: GradedHistory, level: Level | null): Outlook | null {
  const { clustering } = history
  const { running } = presentLife(history)
  const scored = running.filter(({ rise }) => rise !== null)
  const latest = scored.at(-1)
  if (!clustering || !latest || latest !== running.at(-1)) return null
  if (scored.some(({ time, spaced }) => time === null || spaced !== latest.spaced)) return null
  const boundaries = clustering.dragged ?? clustering.boundaries
  const rises = scored.map(({ time, rise }) => ({ time: time!, rise: rise! }))
  const found = forecast(rises, boundaries)
  if (!found || found.level <= (level ?? 0)) return null
  const span = roughSpan(latest.time! - scored[0].time!)
  const limit = figure(boundaries[found.level - 1], 2)
  return {
    level: found.level,
    earliestMs: found.earliest,
    latestMs: found.latest,
    from: clockTimeOf(latest),
    basis: `It rests on a steady climb within ${scored.length} measurements over ${span}, now at ${figure(latest.rise!, 2)} × baseline, where ${LEVELS[found.level].name} begins at ${limit} ×. It assumes that the machine is run as before. A sudden failure gives no such warning.`,
  }
}
