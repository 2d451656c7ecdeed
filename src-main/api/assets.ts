import { z } from 'zod'
import { getAsset, updateAsset } from '../history/assets.ts'
import { listDeleted } from '../history/deleted-assets.ts'
import { outdatedAssets } from '../history/digests.ts'
import { UserError } from '../user-error.ts'
import {
  assetCounts,
  assetNamed,
  assetSummary,
  plantOverview,
} from '../workflows/plant/overview.ts'
import { deleteAsset, undeleteAsset } from '../workflows/plant/deletion.ts'
import { assetSettings } from './asset-settings.ts'
import { procedure, type Context } from './procedure.ts'
import { id, name, nothing, ofAsset } from './schemas.ts'

const ofDeleted = z.object({ deletedId: id })

/** It waits for the verdict to be brought up to date. */
export async function currentSummary(context: Context, assetId: number) {
  const stored = assetSummary(context.workspace, assetId)
  if (!stored.verdict.updating) return stored
  await context.jobs.run('summarise', { assetIds: [assetId] })
  return assetSummary(context.workspace, assetId)
}

export const assets = {
  list: procedure(nothing, ({ workspace }) => ({
    workspace: workspace.folder,
    assets: assetCounts(workspace),
  })),

  /** At once. An asset that has changed since its verdict was worked out is `updating`. */
  glance: procedure(nothing, ({ workspace }) => plantOverview(workspace)),

  /** The same, once every verdict has been brought up to date. */
  overview: procedure(nothing, async (context) => {
    if (outdatedAssets(context.workspace).length > 0) await context.jobs.run('summarise', {})
    return plantOverview(context.workspace)
  }),

  find: procedure(z.object({ name }), ({ workspace }, input) => assetNamed(workspace, input.name)),

  get: procedure(ofAsset, (context, { assetId }) => currentSummary(context, assetId)),

  update: procedure(ofAsset.extend({ settings: assetSettings }), (context, input) => {
    updateAsset(context.workspace, input.assetId, input.settings)
    return currentSummary(context, input.assetId)
  }),

  /** Has the active models answer for all that they have not seen. */
  assess: procedure(ofAsset, ({ jobs }, input) => jobs.run('assessStored', input)),

  delete: procedure(ofAsset, ({ workspace, jobs }, { assetId }) => {
    if (jobs.list().some((job) => job.assetId === assetId || job.kind === 'import')) {
      throw new UserError(
        `"${getAsset(workspace, assetId).name}" cannot be deleted while work that may use it is going on.`,
        'Wait for that to end, or cancel it.',
      )
    }
    deleteAsset(workspace, assetId)
  }),

  deleted: procedure(nothing, ({ workspace }) => listDeleted(workspace)),

  undelete: procedure(ofDeleted, ({ workspace }, input) =>
    undeleteAsset(workspace, input.deletedId),
  ),

  removeForGood: procedure(ofDeleted, ({ jobs }, input) => jobs.run('removeAsset', input)),
}
