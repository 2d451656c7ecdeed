import { z } from 'zod'
import { getAsset } from '../history/assets.ts'
import { listBands } from '../history/bands.ts'
import { BAND_AXES, BAND_QUANTITIES, CASE_PROGRESS } from '../vocabulary.ts'
import { copyBandsToTwins, removeBand, saveBand } from '../workflows/bands/bands.ts'
import { bandReadings } from '../workflows/bands/readings.ts'
import { storedSummary } from '../workflows/health/stored.ts'
import { evidenceOf, shownTwins } from '../workflows/review/evidence.ts'
import {
  acceptException,
  countExceptions,
  listExceptions,
  takeReviewBack,
} from '../workflows/review/exceptions.ts'
import { upToDate, whenGraded } from './health.ts'
import { procedure } from './procedure.ts'
import { id, keysOf, name, nothing, ofAsset, positive } from './schemas.ts'

const subject = ofAsset.extend({ number: id.optional() })

const limit = positive(1e9).nullable()

const band = z.object({
  name: name.max(40, 'must be at most 40 characters'),
  sensor: name.nullable().default(null),
  quantity: z.enum(keysOf(BAND_QUANTITIES)),
  from: positive(1e6),
  to: positive(1e6),
  axis: z.enum(BAND_AXES),
  limits: z.tuple([limit, limit, limit]).nullable().default(null),
})

export const review = {
  /** What is still to be reviewed, worst first. */
  exceptions: procedure(nothing, async (context) => {
    await upToDate(context)
    return listExceptions(context.workspace)
  }),

  /** How many that is, as last graded. It grades nothing, so it is always quick. */
  count: procedure(nothing, ({ workspace }) => countExceptions(workspace)),

  evidence: procedure(ofAsset, async (context, { assetId }) => {
    const twins = shownTwins(context.workspace, assetId)
    await upToDate(context, [assetId, ...twins.map((twin) => twin.id)])
    return evidenceOf(context.workspace, assetId)
  }),

  accept: procedure(subject.extend({ stamp: z.string().max(2000) }), ({ workspace }, input) =>
    acceptException(workspace, input),
  ),

  /** Of an acceptance or a dismissal. */
  takeBack: procedure(
    subject.extend({ progress: z.enum(keysOf(CASE_PROGRESS)).optional() }),
    (context, input) => {
      takeReviewBack(context.workspace, input)
      return upToDate(context, [input.assetId])
    },
  ),

  /** Each with what its sensors last read. */
  bands: procedure(
    ofAsset,
    whenGraded(({ workspace }, { assetId }) => {
      const { latestReadings } = storedSummary(workspace, assetId).summary
      const readings = bandReadings(workspace, assetId, latestReadings)
      return listBands(workspace, assetId).map((one) => ({
        ...one,
        readings: readings
          .filter(({ band }) => band.id === one.id)
          .map(({ sensor, grade, obstacle }) => ({
            sensor,
            value: grade?.value ?? null,
            level: grade?.level ?? null,
            obstacle,
          })),
      }))
    }),
  ),

  /** The same without readings, for drawing them. It grades nothing. */
  bandRanges: procedure(ofAsset, ({ workspace }, { assetId }) =>
    listBands(workspace, getAsset(workspace, assetId).id),
  ),

  saveBand: procedure(ofAsset.extend({ band, replaces: id.nullish() }), (context, input) => {
    saveBand(context.workspace, input)
    return upToDate(context, [input.assetId])
  }),

  removeBand: procedure(ofAsset.extend({ id }), (context, input) => {
    removeBand(context.workspace, input)
    return upToDate(context, [input.assetId])
  }),

  copyBands: procedure(ofAsset, async (context, { assetId }) => {
    const twins = copyBandsToTwins(context.workspace, assetId)
    await upToDate(
      context,
      twins.map((twin) => twin.id),
    )
    return twins
  }),
}
