import { z } from 'zod'
import { getAsset } from '../history/assets.ts'
import { deleteEvent, getEvent, listEvents } from '../history/events.ts'
import { withdrawOverrule } from '../history/overrules.ts'
import { plantSettings, storeInterval, storePlantSettings } from '../history/plant-settings.ts'
import { UserError } from '../user-error.ts'
import { EVENT_KINDS, MOST_DAYS } from '../vocabulary.ts'
import { saveEvent } from '../workflows/plant/events.ts'
import { overrule } from '../workflows/plant/overrule.ts'
import { currentSummary } from './assets.ts'
import { procedure } from './procedure.ts'
import { id, keysOf, nothing, ofAsset, positive, whole } from './schemas.ts'

const note = z
  .string()
  .normalize('NFC')
  .trim()
  .max(1000, 'must be at most 1000 characters')
  .regex(/^\P{Cc}*$/u, 'must be one paragraph of plain text')

const event = z
  .object({
    eventId: id,
    kind: z.enum(keysOf(EVENT_KINDS)),
    time: z.number().min(0, 'must not be before 1970'),
    note,
    after: whole(0, 1e9),
  })
  .partial()

const settings = z
  .object({
    mildDays: whole(1, MOST_DAYS),
    moderateDays: whole(1, MOST_DAYS),
    measureEveryDays: positive(MOST_DAYS),
  })
  .partial()

export const plant = {
  settings: procedure(nothing, ({ workspace }) => plantSettings(workspace)),

  saveSettings: procedure(settings, ({ workspace }, given) => {
    const old = plantSettings(workspace)
    const { mildDays = old.mildDays, moderateDays = old.moderateDays } = given
    const { measureEveryDays = old.measureEveryDays } = given
    if (moderateDays > mildDays) {
      throw new UserError(
        `Moderate would have ${moderateDays} days, which is more than the ${mildDays} of mild.`,
        'Give the worse level the shorter deadline.',
      )
    }
    storePlantSettings(workspace, { mildDays, moderateDays, measureEveryDays })
    return plantSettings(workspace)
  }),

  /** Null goes back to the plant's interval. */
  setInterval: procedure(
    ofAsset.extend({ measureEveryDays: positive(MOST_DAYS).nullable() }),
    ({ workspace }, { assetId, measureEveryDays }) =>
      storeInterval(workspace, getAsset(workspace, assetId).id, measureEveryDays),
  ),

  events: procedure(ofAsset, ({ workspace }, { assetId }) => listEvents(workspace, assetId)),

  saveEvent: procedure(event.extend(ofAsset.shape), ({ workspace }, request) =>
    saveEvent(workspace, request),
  ),

  removeEvent: procedure(ofAsset.extend({ eventId: id }), ({ workspace }, { assetId, eventId }) =>
    deleteEvent(workspace, getEvent(workspace, assetId, eventId).id),
  ),

  /** `seenLevel` is the measured level on show: a worse one is not overruled unseen. */
  overrule: procedure(
    ofAsset.extend({
      level: z.literal([0, 1, 2, 3]),
      note: note.min(1, 'must say why'),
      seenLevel: z.literal([0, 1, 2, 3]).nullish(),
    }),
    async (context, request) => {
      const { verdict } = await currentSummary(context, request.assetId)
      const measured = verdict.overrule ? verdict.overrule.measured : verdict.level
      const { seenLevel = measured } = request
      if (verdict.updating || (measured ?? 0) > (seenLevel ?? 0)) {
        throw new UserError('The verdict has just changed.', 'Look at it again, and then decide.')
      }
      overrule(context.workspace, request, verdict)
    },
  ),

  withdrawOverrule: procedure(ofAsset, ({ workspace }, { assetId }) => {
    if (withdrawOverrule(workspace, assetId)) return
    throw new UserError('This asset has no overrule.', 'Nothing more is needed.')
  }),
}
