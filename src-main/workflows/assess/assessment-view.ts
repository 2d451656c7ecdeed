import { getAsset } from '../../history/assets.ts'
import { getMeasurement, speedsOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { confidenceOf, gistOf, storedAssessments } from './assessment.ts'
import { distinctStates } from '../distinct.ts'
import type { Graded } from '../verdict/grade.ts'
import { shownStops } from '../label/label-view.ts'
import { severityOf } from '../severity.ts'

/** What the Report view plots and filters by, for each assessed measurement, in columns. */
export function answerSheet(measurements: Pick<Graded, 'id' | 'answers' | 'severity'>[]) {
  const assessed = measurements.filter(({ answers }) => answers)
  return {
    ...distinctStates(assessed, ({ answers, severity }) => gistOf(answers!, severity)),
    id: assessed.map(({ id }) => id),
    /** In thousandths; 0 where there is none. */
    confidence: assessed.map(({ answers }) => Math.floor(1000 * (confidenceOf(answers!) ?? 0))),
  }
}

export type AnswerSheet = ReturnType<typeof answerSheet>

/** A page of its table. A measurement that is not the asset's, or not assessed, is left out. */
export function assessmentsOf(workspace: Workspace, assetId: number, ids: number[]) {
  const asset = getAsset(workspace, assetId)
  const stops = new Set(shownStops(workspace, assetId))
  const measurements = speedsOf(workspace, assetId, ids).map(({ id }) => {
    const measurement = getMeasurement(workspace, id)
    return { ...measurement, severity: stops.has(id) ? null : severityOf(asset, measurement) }
  })
  return storedAssessments(workspace, assetId, measurements)
}
