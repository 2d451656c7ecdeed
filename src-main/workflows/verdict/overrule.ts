import type { Overrule } from '../../history/overrules.ts'
import { findingTitle } from '../../vocabulary.ts'
import type { Graded } from './grade.ts'
import { lastFew } from './rule.ts'
import { typicalFigure, type Evidence, type SourceReading } from './sources.ts'
import { levelAt } from './vibration.ts'

/** More than readings scatter by. A fault can grow this much without a worse level to go to. */
const GROWTH = 1.25
const WARMING_K = 5

/** Whether anything is worse than what the engineer had in view, or has been since. */
export function hasWorsened(overrule: Overrule, sources: SourceReading[], evidence: Evidence) {
  const { seen } = overrule
  const isWorse = ({ source, level, value }: SourceReading) => {
    const then = seen.sources.find((one) => one.source === source)
    if ((level ?? 0) > Math.max(then?.level ?? 0, overrule.level)) return true
    return source === 'temperature' && (value ?? 0) > (then?.value ?? Infinity) + WARMING_K
  }
  return (
    sources.some(isWorse) ||
    evidence.findings.findings.some((one) => !seen.findings.includes(findingTitle(one))) ||
    vibrationWorsened(overrule, evidence.running)
  )
}

/** It has grown, or has gone up a level, even if only back to where it was. */
function vibrationWorsened({ seen, afterId, level }: Overrule, running: Graded[]): boolean {
  const limits = (['rise', 'zone'] as const).map((source) => {
    const then = seen.sources.find((one) => one.source === source)?.value
    return { source, limit: GROWTH * (then ?? Infinity) }
  })
  return running.some(({ id }, at) => {
    if (id <= afterId) return false
    const now = levelAt(running, at)
    if (now > level && at > 0 && now > levelAt(running, at - 1)) return true
    const few = lastFew(running, at)
    return limits.some(({ source, limit }) => (typicalFigure(source, few) ?? 0) > limit)
  })
}
