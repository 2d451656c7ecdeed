import { z } from 'zod'
import { answerSheet, assessmentsOf } from '../workflows/assess/assessment-view.ts'
import { storedAssessments } from '../workflows/assess/assessment.ts'
import { surveyAsset } from '../workflows/survey.ts'
import { sheetOf } from './long-history.ts'
import { procedure } from './procedure.ts'
import { id, ofAsset, reading, sources } from './schemas.ts'

export type { AnswerSheet } from '../workflows/assess/assessment-view.ts'

export const assessments = {
  /** What has been assessed so far, in brief. `sheet` is an `AnswerSheet`. */
  sheet: procedure(ofAsset, (context, { assetId }) =>
    sheetOf(context, assetId, 'answers', () =>
      answerSheet(context.workspace, surveyAsset(context.workspace, assetId)),
    ),
  ),

  /** A few of those in full. */
  page: procedure(
    ofAsset.extend({ measurementIds: z.array(id).max(100, 'must be at most 100') }),
    ({ workspace }, { assetId, measurementIds }) =>
      assessmentsOf(workspace, assetId, measurementIds),
  ),

  /** For the command line: assesses whatever the active models have not seen, and lists all. */
  stored: procedure(ofAsset, async ({ workspace, jobs }, { assetId }) => {
    await jobs.run('assessStored', { assetId })
    return storedAssessments(workspace, assetId, surveyAsset(workspace, assetId).measurements)
  }),

  files: procedure(sources.safeExtend({ assetId: id, reading }), ({ jobs }, input) =>
    jobs.run('assessFiles', input),
  ),
}
