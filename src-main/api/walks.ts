import { z } from 'zod'
import { endWalk, getWalk, walkPoints } from '../history/routes/walks.ts'
import { withKind } from '../workflows/import/enter-values.ts'
import { publishWalk } from '../workflows/routes/publish-walk.ts'
import { startWalk, walkOffer, walkSourceSchema } from '../workflows/routes/start-walk.ts'
import { walkSummary, walkView } from '../workflows/routes/walk-view.ts'
import { upToDate } from './health.ts'
import { typedValue } from './measurements.ts'
import { heard, recordSeconds, roundPoints } from './monitoring-schemas.ts'
import { procedure, type Context } from './procedure.ts'
import { id, name, positive } from './schemas.ts'

const ofWalk = z.object({ walkId: id })

/** The caller names the point, so that a reading never goes to one that its screen did not show. */
const ofPoint = ofWalk.extend({ pointId: id })

const walked = z
  .object({ routeId: id.nullable().default(null), assetId: id.nullable().default(null) })
  .refine(
    ({ routeId, assetId }) => (routeId === null) !== (assetId === null),
    'must be either a route or an asset',
  )

function graded(context: Context, walkId: number) {
  const assetIds = walkPoints(context.workspace, walkId).map(({ assetId }) => assetId)
  return upToDate(context, [...new Set(assetIds)])
}

/** A step of a walk, which gives where the walk then stands. */
const step = <Schema extends z.ZodType<{ walkId: number }>>(
  schema: Schema,
  act: (context: Context, input: z.output<Schema>) => unknown,
) =>
  procedure(schema, async (context, input) => {
    const { walkId } = input
    await graded(context, walkId)
    await act(context, input)
    await graded(context, walkId)
    return walkView(context.workspace, walkId, context.walker.held(walkId))
  })

export const walks = {
  walkOffer: procedure(walked, ({ workspace }, input) => walkOffer(workspace, input)),

  /** Resumes an unfinished walk, unless it is to start afresh. */
  startWalk: procedure(
    walked.safeExtend({
      source: walkSourceSchema.optional(),
      recordSeconds: recordSeconds.optional(),
      sensors: roundPoints.optional(),
      dueOnly: z.boolean().optional(),
      afresh: z.boolean().optional(),
    }),
    async (context, input) => {
      if (input.dueOnly) await upToDate(context)
      return { walkId: startWalk(context.workspace, input) }
    },
  ),

  walk: step(ofWalk, () => {}),
  take: step(ofPoint, ({ walker }, at) => walker.take(at)),
  keep: step(ofPoint, ({ walker }, at) => walker.keep(at)),
  goTo: step(ofPoint, ({ walker }, at) => walker.goTo(at)),

  enter: step(ofPoint.extend({ value: typedValue }), ({ walker }, { value, ...at }) =>
    walker.enter(at, withKind(value)),
  ),

  skip: step(
    ofPoint.extend({ whole: z.enum(['point', 'machine']), reason: name }),
    ({ walker }, { whole, reason, ...at }) => walker.skip(at, { whole, reason }),
  ),

  setSpeed: step(ofPoint.extend({ rpm: positive(200_000).nullable() }), ({ walker }, input) =>
    walker.setSpeed(input, input.rpm),
  ),

  /** Opens the walk's device, and says how it is doing. Null where it has none. */
  connect: procedure(ofWalk, ({ walker }, { walkId }) => walker.connect(walkId)),

  /** What a page has captured from the walk's sound card. False: that is no longer wanted. */
  feedSound: procedure(z.object({ heard }), ({ walker }, { heard }) => walker.feedSound(heard)),

  /** Releases the device. A walk that does not `end` can be resumed. */
  stop: procedure(ofWalk.extend({ end: z.boolean() }), async (context, { walkId, end }) => {
    const { workspace, walker } = context
    getWalk(workspace, walkId)
    await walker.pause(walkId)
    if (end) endWalk(workspace, walkId)
    await graded(context, walkId)
    if (end) await publishWalk(workspace, walkId)
  }),

  summary: procedure(ofWalk, async (context, { walkId }) => {
    await graded(context, walkId)
    return walkSummary(context.workspace, walkId)
  }),
}
