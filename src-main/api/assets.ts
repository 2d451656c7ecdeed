import { z } from 'zod'
import { getAsset, listAssets, updateAsset } from '../history/assets.ts'
import { countCases } from '../history/cases.ts'
import { listDeleted } from '../history/deleted-assets.ts'
import { deleteAsset, undeleteAsset } from '../workflows/plant/deletion.ts'
import {
  assetCounts,
  assetNamed,
  assetSummary,
  plantList,
  plantOverview,
  plantStamp,
} from '../workflows/plant/overview.ts'
import { assetSettings } from './asset-settings.ts'
import { upToDate } from './health.ts'
import { prepareViews, refreshViews } from './long-history.ts'
import { procedure, type Context } from './procedure.ts'
import { id, name, nothing, ofAsset } from './schemas.ts'

const ofDeleted = z.object({ deletedId: id })

/** It waits for the verdict to be brought up to date. */
export async function currentSummary(context: Context, assetId: number) {
  await upToDate(context, [getAsset(context.workspace, assetId).id])
  return assetSummary(context.workspace, assetId)
}

export const assets = {
  list: procedure(nothing, ({ workspace }) => ({
    workspace: workspace.folder,
    assets: assetCounts(workspace),
  })),

  /** In brief, and at once. An asset that has changed since its verdict was worked out is `updating`. */
  glance: procedure(nothing, ({ workspace }) => plantList(workspace)),

  /** One of them in full, at once. Null where it is gone. */
  glanceAt: procedure(ofAsset, ({ workspace }, { assetId }) =>
    listAssets(workspace).some(({ id }) => id === assetId)
      ? assetSummary(workspace, assetId)
      : null,
  ),

  /** While it stays the same, another glance would show nothing new. */
  stamp: procedure(nothing, ({ workspace }) => plantStamp(workspace)),

  /** The plant's cases, as last graded. */
  caseCounts: procedure(nothing, ({ workspace }) => countCases(workspace)),

  /** All in full, once every verdict has been brought up to date. */
  overview: procedure(nothing, async (context) => {
    await upToDate(context)
    return plantOverview(context.workspace)
  }),

  find: procedure(z.object({ name }), ({ workspace }, input) => assetNamed(workspace, input.name)),

  get: procedure(ofAsset, (context, { assetId }) => currentSummary(context, assetId)),

  update: procedure(ofAsset.extend({ settings: assetSettings }), (context, input) => {
    updateAsset(context.workspace, input.assetId, input.settings)
    return currentSummary(context, input.assetId)
  }),

  prepareViews: procedure(ofAsset, (context, { assetId }) => prepareViews(context, assetId)),

  refreshViews: procedure(ofAsset, (context, { assetId }) => refreshViews(context, assetId)),

  /** Has the active models answer for all that they have not seen. */
  assess: procedure(ofAsset, ({ jobs }, input) => jobs.run('assessStored', input)),

  delete: procedure(ofAsset, ({ workspace }, { assetId }) => deleteAsset(workspace, assetId)),

  deleted: procedure(nothing, ({ workspace }) => listDeleted(workspace)),

  undelete: procedure(ofDeleted, ({ workspace }, input) =>
    undeleteAsset(workspace, input.deletedId),
  ),

  removeForGood: procedure(ofDeleted, ({ jobs }, input) => jobs.run('removeAsset', input)),
}
