import { getAsset } from '../../history/assets.ts'
import { titleOf } from '../../history/browse.ts'
import { readVerdicts } from '../../history/health/verdicts.ts'
import { speedsOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { distinctStates } from '../distinct.ts'
import { severities, type Survey } from '../survey.ts'
import { confidenceOf, gistOf, storedAnswers, storedAssessments } from './assessment.ts'

/** What the Report view plots and filters by, for each assessed measurement, in columns. */
export function answerSheet(workspace: Workspace, { asset, measurements }: Survey) {
  const answersFor = storedAnswers(workspace, asset.id)
  const assessed = measurements.flatMap(({ id, severity }) => {
    const answers = answersFor(id)
    return answers ? { id, answers, severity } : []
  })
  return {
    ...distinctStates(assessed, ({ answers, severity }) => gistOf(answers, severity)),
    id: assessed.map(({ id }) => id),
    /** In thousandths; 0 where there is none. */
    confidence: assessed.map(({ answers }) => Math.floor(1000 * (confidenceOf(answers) ?? 0))),
  }
}

export type AnswerSheet = ReturnType<typeof answerSheet>

/** A page of its table. A measurement that is not the asset's, or not assessed, is left out. */
export function assessmentsOf(workspace: Workspace, assetId: number, ids: number[]) {
  const severityOf = severities(workspace, getAsset(workspace, assetId))
  const verdicts = readVerdicts(workspace, assetId, ids)
  const measurements = speedsOf(workspace, assetId, ids).map(({ id }) => {
    const verdict = verdicts.get(id) ?? null
    return { ...titleOf(workspace, id), verdict, severity: severityOf(verdict) }
  })
  return storedAssessments(workspace, assetId, measurements)
}
