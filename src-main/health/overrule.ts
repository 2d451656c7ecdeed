import { day } from '../reports/wording.ts'
import { findingTitle, LEVELS, type Level, type VerdictSource } from '../vocabulary.ts'
import type { PlacedFinding } from './asset-state.ts'
import type { Episode } from './case.ts'
import type { SourceReading } from './explanation/sources.ts'

export interface Overrule {
  level: Level
  note: string
  time: number
  /** The last measurement that had been stored. */
  afterId: number
  /** What the engineer had in view, by which a later worsening is known. */
  seen: {
    sources: { source: VerdictSource; level: Level | null; value: number | null }[]
    /** Each finding's fault and sensor. */
    findings: string[]
    /** The last repair. */
    repairId: number | null
  }
}

/** More than readings scatter by. A fault can grow this much without a worse level to go to. */
const GROWTH = 1.25
const WARMING_K = 5

interface Present {
  measured: Level | null
  sources: SourceReading[]
  findings: PlacedFinding[]
  episode: Episode | undefined
}

/** An overrule stands until it would hide something that the engineer has not seen. */
export function standingOf(overrule: Overrule | null, present: Present) {
  const hides =
    overrule && (present.measured ?? 0) > overrule.level && hasWorsened(overrule, present)
  return hides ? { overrule: null, lapsed: overrule } : { overrule, lapsed: null }
}

function hasWorsened({ seen, level, afterId }: Overrule, { sources, findings, episode }: Present) {
  const isWorse = (now: SourceReading) => {
    const then = seen.sources.find(({ source }) => source === now.source)
    if ((now.level ?? 0) <= level) return false
    if (now.level! > (then?.level ?? 0)) return true
    const before = then?.value ?? Infinity
    return (now.value ?? 0) > (now.source === 'temperature' ? before + WARMING_K : GROWTH * before)
  }
  return (
    sources.some(isWorse) ||
    findings.some((finding) => !seen.findings.includes(findingTitle(finding))) ||
    (episode?.measurementId ?? 0) > afterId
  )
}

export const overruledText = ({ level, time }: Overrule) =>
  `Overruled to ${LEVELS[level].name} by the engineer on ${day(time)}`
