import { z } from 'zod'
import { updateAsset } from '../history/assets.ts'
import { assetCounts, assetNamed, assetSummary, plantOverview } from '../workflows/overview.ts'
import { assetSettings } from './asset-settings.ts'
import { procedure } from './procedure.ts'
import { name, nothing, ofAsset } from './schemas.ts'

export const assets = {
  list: procedure(nothing, ({ workspace }) => ({
    workspace: workspace.folder,
    assets: assetCounts(workspace),
  })),

  overview: procedure(nothing, ({ workspace }) => plantOverview(workspace)),

  find: procedure(z.object({ name }), ({ workspace }, input) => assetNamed(workspace, input.name)),

  get: procedure(ofAsset, ({ workspace }, { assetId }) => assetSummary(workspace, assetId)),

  update: procedure(ofAsset.extend({ settings: assetSettings }), ({ workspace }, input) => {
    updateAsset(workspace, input.assetId, input.settings)
    return assetSummary(workspace, input.assetId)
  }),
}
