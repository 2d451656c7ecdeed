import { readSummary } from '../../history/health/summaries.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Summary } from './summary.ts'

export const withoutVerdict = (reason: string): Summary => ({
  lastMeasured: null,
  lastRound: null,
  unmeasured: false,
  lastId: null,
  usualGapMs: null,
  latestReadings: [],
  forecast: null,
  trend: null,
  verdict: {
    level: null,
    isInDoubt: false,
    sensor: null,
    fault: null,
    cause: null,
    action: null,
    since: null,
    dueBy: null,
    awaitsCheck: false,
    confidence: null,
    condition: null,
    findings: [],
    sensors: [],
    stopped: false,
    measurementId: null,
    frameId: null,
    reasons: [reason],
    sources: [],
    disagreement: null,
    cautions: [],
    overrule: null,
    overruleLapsed: false,
  },
})

export const UPDATING = withoutVerdict('The verdict is being brought up to date.')

/** Where the asset stood when it was last graded. It reads one row. */
export function storedSummary(workspace: Workspace, assetId: number) {
  const stored = readSummary(workspace, assetId, 'health')
  return {
    summary: stored ? (JSON.parse(stored.content) as Summary) : UPDATING,
    revision: stored?.revision ?? null,
    current: stored?.current ?? false,
  }
}
