import { z } from 'zod'
import { acknowledgeAlarm, alarmsBetween, openAlarms } from '../history/alarms.ts'
import { listAssets } from '../history/assets.ts'
import { gapsBetween } from '../history/gaps.ts'
import { procedure } from './procedure.ts'
import { id, name, ofAsset, whole } from './schemas.ts'

const span = { from: z.number(), to: z.number(), most: whole(1, 1e6) }
const why = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(1000, 'must be at most 1000 characters')

export const alarms = {
  /** Of one asset, or of all. */
  open: procedure(ofAsset.partial(), ({ workspace }, { assetId }) =>
    (assetId ? [{ id: assetId }] : listAssets(workspace)).flatMap((asset) =>
      openAlarms(workspace, asset.id),
    ),
  ),

  history: procedure(ofAsset.extend(z.object(span).partial().shape), ({ workspace }, input) => ({
    alarms: alarmsBetween(workspace, input.assetId, input),
    gaps: gapsBetween(workspace, input.assetId, input),
  })),

  acknowledge: procedure(
    z.object({ id, by: name, why, close: z.boolean().optional() }),
    async ({ workspace, monitor }, input) => {
      const alarm = acknowledgeAlarm(workspace, input.id, input)
      const keeper = monitor.sessions.get(alarm.assetId)?.keeper
      // It is acknowledged whether or not the plant's broker hears of it.
      keeper?.call('publishAlarm', alarm).catch(() => {})
      return alarm
    },
  ),
}
