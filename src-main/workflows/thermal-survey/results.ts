import { compareNaturally } from '../../formats/list-files.ts'
import { tellingSign } from '../../health/pictures.ts'
import { gradesNumbered, type StoredGrade } from '../../history/health/grades.ts'
import { listViewpoints, type ViewpointRow } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { IndicatorGrade, Level } from '../../vocabulary.ts'

export interface SurveyFilter {
  /** Only the viewpoints that were pictured since. */
  since?: number | null
  assetId?: number
}

/** A viewpoint as the engine last graded it. */
export interface ViewpointResult extends ViewpointRow {
  level: Level | null
  maxC: number | null
  /** Of a raised viewpoint: the reading that its level rests on, and the comparison that tells most. */
  evidence: (Pick<IndicatorGrade, 'indicator' | 'value'> & { measurementId: number }) | null
}

/** A level outlasts pictures that could not be compared, but seldom so many. */
const MOST_SEARCHED = 50

/** Those with no level come before the normal ones, since they may hide something. */
const rankOf = ({ level }: ViewpointResult) => level ?? 0.5

/** Worst first. It reads stored grades, and no pixels. */
export function surveyResults(workspace: Workspace, { since = null, assetId }: SurveyFilter = {}) {
  return listViewpoints(workspace)
    .filter((row) => row.assetId === (assetId ?? row.assetId))
    .filter(({ time }) => since === null || (time ?? -Infinity) >= since)
    .map((row) => resultOf(workspace, row))
    .sort(
      (a, b) =>
        rankOf(b) - rankOf(a) ||
        compareNaturally(a.asset, b.asset) ||
        compareNaturally(a.viewpoint, b.viewpoint),
    )
}

function resultOf(workspace: Workspace, row: ViewpointRow): ViewpointResult {
  const [latest] = row.number === null ? [] : gradesNumbered(workspace, row.sensorId, [row.number])
  const maxC =
    latest?.indicators.find(({ indicator }) => indicator === 'temperature')?.value ?? null
  const level = latest?.level ?? null
  return { ...row, level, maxC, evidence: level ? evidenceOf(workspace, latest, level) : null }
}

function evidenceOf(workspace: Workspace, latest: StoredGrade, level: Level) {
  // A picture whose time is in question is numbered below zero, and stands alone.
  const first = Math.min(latest.number, Math.max(1, latest.number - MOST_SEARCHED))
  for (let number = latest.number; number >= first; number--) {
    const [grade] = gradesNumbered(workspace, latest.sensorId, [number])
    const telling = grade && tellingSign(grade.indicators)
    if ((telling?.level ?? 0) < level) continue
    return {
      indicator: telling!.indicator,
      value: telling!.value,
      measurementId: grade.measurementId,
    }
  }
  return null
}
