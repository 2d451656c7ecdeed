import type { Asset } from '../api/types.ts'
import type { AssetView } from '../shell/route.ts'
import { hasModel } from '../stores/plant.ts'

/** Where an asset opens: at its answer if it has a model, and otherwise where the work starts. */
export const firstView = (asset: Asset): AssetView => (hasModel(asset) ? 'report' : 'label')
