import { storedAssessments } from '../workflows/assessment.ts'
import { surveyAsset } from '../workflows/survey.ts'
import { procedure } from './procedure.ts'
import { id, ofAsset, reading, sources } from './schemas.ts'

export const assessments = {
  /** What has been assessed so far. */
  list: procedure(ofAsset, ({ workspace }, { assetId }) =>
    storedAssessments(workspace, surveyAsset(workspace, assetId)),
  ),

  /** Assesses whatever the active models have not seen yet, and gives the whole list. */
  stored: procedure(ofAsset, async ({ workspace, jobs }, { assetId }) => {
    await jobs.run('assessStored', { assetId })
    return storedAssessments(workspace, surveyAsset(workspace, assetId))
  }),

  files: procedure(sources.safeExtend({ assetId: id, reading }), ({ jobs }, input) =>
    jobs.run('assessFiles', input),
  ),
}
