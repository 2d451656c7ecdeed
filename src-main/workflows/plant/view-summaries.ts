import { progressOf, storeSummary, type SummaryKind } from '../../history/health/summaries.ts'
import { TARGETS } from '../../vocabulary.ts'
import { answerSheet } from '../assess/assessment-view.ts'
import { updateHealth } from '../health/update.ts'
import type { TaskContext } from '../jobs/job.ts'
import { labelSheet } from '../label/label-view.ts'
import { surveyAsset } from '../survey.ts'
import { thermalTimeline } from '../thermal/trend.ts'
import { readinessOf } from '../train/readiness.ts'

/** Keeps what the views of a long history show, so that no screen waits for it. */
export async function summariseViews(context: TaskContext, { assetId }: { assetId: number }) {
  const { workspace } = context
  await updateHealth(context, { assetIds: [assetId] })
  const { revision } = progressOf(workspace, assetId)!
  const survey = surveyAsset(workspace, assetId)
  const views = {
    sheet: labelSheet(workspace, survey),
    answers: answerSheet(workspace, survey),
    readiness: Object.fromEntries(TARGETS.map((one) => [one, readinessOf(workspace, survey, one)])),
    timeline: thermalTimeline(workspace, { assetId }),
  }
  for (const [kind, content] of Object.entries(views)) {
    storeSummary(workspace, assetId, kind as SummaryKind, { revision, content })
  }
}
