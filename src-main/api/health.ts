import { z } from 'zod'
import { getAsset, listAssets } from '../history/assets.ts'
import { outdatedAssets } from '../history/health/summaries.ts'
import { INDICATOR_NAMES, isOwnBand, type Indicator } from '../vocabulary.ts'
import { storedSummary } from '../workflows/health/stored.ts'
import { updateQuickly } from '../workflows/health/update.ts'
import { healthHistory, indicatorTrend, sensorTable, setLimits } from '../workflows/health/views.ts'
import { workList } from '../workflows/health/work-list.ts'
import { isShort } from './long-history.ts'
import { procedure, type Context } from './procedure.ts'
import { id, nothing, ofAsset } from './schemas.ts'

const indicator = z.custom<Indicator>(
  (given) =>
    typeof given === 'string' && (isOwnBand(given) || INDICATOR_NAMES.some((one) => one === given)),
  'must be a built-in indicator or a band of your own',
)

const ofIndicator = ofAsset.extend({ sensorId: id, indicator })

const limit = z
  .number()
  .min(-273, 'must be a possible value')
  .max(1e9, 'must be smaller')
  .nullable()

/** Settles once these assets' verdicts, or all, are up to date. Where they are, it writes nothing. */
export async function upToDate({ workspace, jobs }: Context, assetIds = outdatedAssets(workspace)) {
  if (!updateQuickly(workspace, assetIds)) await jobs.run('updateHealth', { assetIds })
}

/** A call that reads an asset's stored results. */
export const whenGraded =
  <Input extends { assetId: number }, Result>(read: (context: Context, input: Input) => Result) =>
  async (context: Context, input: Input) => {
    await upToDate(context, [getAsset(context.workspace, input.assetId).id])
    return read(context, input)
  }

export const health = {
  update: procedure(nothing, (context) => upToDate(context)),

  /** Each sensor with its level and its latest indicators. */
  sensors: procedure(
    ofAsset,
    whenGraded(({ workspace }, { assetId }) =>
      sensorTable(workspace, assetId, storedSummary(workspace, assetId).summary),
    ),
  ),

  trend: procedure(
    ofIndicator.extend({ from: z.number().optional(), to: z.number().optional() }),
    whenGraded(({ workspace }, input) => indicatorTrend(workspace, input)),
  ),

  /** Every measurement, with the verdict as it then stood. */
  history: procedure(
    ofAsset,
    whenGraded((context, { assetId }) =>
      isShort(context, assetId)
        ? healthHistory(context.workspace, assetId)
        : context.jobs.run('healthHistory', { assetId }),
    ),
  ),

  /** Null goes back to the engine's own. */
  setLimits: procedure(
    ofIndicator.extend({ limits: z.tuple([limit, limit, limit]).nullable() }),
    (context, input) => {
      setLimits(context.workspace, input)
      return upToDate(context, [input.assetId])
    },
  ),

  /** Of one asset or of all: the open ones, worst and soonest first, and with `all` the closed after them. */
  cases: procedure(
    ofAsset.partial().extend({ all: z.boolean().optional() }),
    async (context, { assetId, all }) => {
      const { workspace } = context
      const assets = assetId ? [getAsset(workspace, assetId)] : listAssets(workspace)
      await upToDate(context, assetId ? [assetId] : undefined)
      return workList(workspace, assets, { all })
    },
  ),
}
