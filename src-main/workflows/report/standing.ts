import { clockTimeOf } from '../../health/reading.ts'
import { verdictOf, type Verdict } from '../../health/verdict.ts'
import type { Asset } from '../../history/assets.ts'
import { getMeasurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { baselinesOf, type Clustering } from '../../learning/clustering/clustering.ts'
import type { Standing } from '../../reports/content.ts'
import type { Outlook } from '../../vocabulary.ts'
import { surveyAsset } from '../survey.ts'

/** An asset's history and verdict as they stood at `end`. Null is now. */
export function judgeAt(workspace: Workspace, assetId: number, end: number | null) {
  const whole = gradeHistory(workspace, surveyAsset(workspace, assetId))
  const history = end === null ? whole : historyUpTo(whole, end)
  const verdict = verdictOf(workspace, history, end)
  const last = history.measurements.at(-1)
  return {
    ...{ whole, history, verdict },
    forecast: forecastOf(history, verdict.level),
    lastMeasured: last ? clockTimeOf(last) : null,
  }
}

export function standingOf(
  workspace: Workspace,
  { name, area, simulated }: Asset,
  judged: { verdict: Verdict; forecast: Outlook | null; lastMeasured: number | null },
): Standing {
  const { verdict, forecast, lastMeasured } = judged
  const basis = verdict.measurementId && getMeasurement(workspace, verdict.measurementId)
  const measuredAt = basis ? (basis.spaced ? null : basis.time) : lastMeasured
  return { name, area, simulated, verdict, measuredAt, outlook: forecast }
}

/** Each measurement keeps its grade. One with no date cannot be said to have come before. */
function historyUpTo(history: GradedHistory, end: number): GradedHistory {
  const measurements = history.measurements.filter((one) => (clockTimeOf(one) ?? Infinity) <= end)
  const countBefore = (life: number) => measurements.findLastIndex((one) => one.life < life) + 1
  const lives = history.lives
    .filter(({ repair }) => !repair || repair.time <= end)
    .map((life, at) => ({ ...life, start: countBefore(at), end: countBefore(at + 1) }))
  const ids = new Set(measurements.map(({ id }) => id))
  return {
    ...history,
    ...{ measurements, lives },
    events: history.events.filter(({ time }) => time <= end),
    running: lives.at(-1)!.running,
    clustering: history.clustering && clusteringOf(history.clustering, ids),
  }
}

/** A baseline that was still being gathered ends at the last of `ids`. */
function clusteringOf(clustering: Clustering, ids: Set<number>): Clustering {
  const scores = clustering.scores.filter(([id]) => ids.has(id))
  const baselines = baselinesOf(clustering)
    .filter(({ fromId }) => ids.has(fromId) && scores.length > 0)
    .map((one) => (ids.has(one.toId) ? one : { ...one, toId: scores.at(-1)![0] }))
  return { ...clustering, scores, baseline: baselines.pop() ?? null, earlier: baselines }
}
