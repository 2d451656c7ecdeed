import { z } from 'zod'
import { acknowledgeAlarm, alarmsBetween, openAlarms } from '../history/alarms.ts'
import { listAssets } from '../history/assets.ts'
import { getCase } from '../history/cases.ts'
import { gapsBetween } from '../history/gaps.ts'
import { closeCase } from '../workflows/cases/close.ts'
import { upToDate } from './health.ts'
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
  open: procedure(ofAsset.partial(), async (context, { assetId }) => {
    await upToDate(context, assetId ? [assetId] : undefined)
    const assets = assetId ? [{ id: assetId }] : listAssets(context.workspace)
    return assets.flatMap(({ id }) => openAlarms(context.workspace, id))
  }),

  history: procedure(ofAsset.extend(z.object(span).partial().shape), ({ workspace }, input) => ({
    alarms: alarmsBetween(workspace, input.assetId, input),
    gaps: gapsBetween(workspace, input.assetId, input),
  })),

  acknowledge: procedure(
    z.object({ id, by: name, why, close: z.boolean().optional() }),
    async ({ workspace, monitor }, input) => {
      const alarm = acknowledgeAlarm(workspace, input.id, input)
      // Closing a failed sensor's alarm says that the sensor has been taken away.
      const own = input.close && alarm.caseNumber ? getCase(workspace, alarm.caseNumber) : null
      if (own?.kind === 'sensor' && own.status === 'open')
        closeCase(workspace, { number: own.number })
      const ingest = monitor.sessions.get(alarm.assetId)?.ingest
      // It is acknowledged whether or not the plant's broker hears of it.
      ingest?.call('publishAlarm', alarm).catch(() => {})
      return alarm
    },
  ),
}
