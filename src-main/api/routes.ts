import { z } from 'zod'
import { deleteRoute, getRoute } from '../history/routes/routes.ts'
import { MOST_ROUTE_POINTS } from '../vocabulary.ts'
import { saveRoute } from '../workflows/routes/save-route.ts'
import { routeChoices, routeList, routeNamed, routeStatus } from '../workflows/routes/status.ts'
import { upToDate } from './health.ts'
import { procedure } from './procedure.ts'
import { id, name, nothing, positive } from './schemas.ts'
import { walks } from './walks.ts'

const ofRoute = z.object({ routeId: id })

const draft = z.object({
  routeId: id.optional(),
  name,
  everyDays: positive(3660),
  points: z
    .array(z.object({ assetId: id, sensor: name }))
    .max(MOST_ROUTE_POINTS, `must be at most ${MOST_ROUTE_POINTS}`),
})

export const routes = {
  list: procedure(nothing, async (context) => {
    await upToDate(context)
    return routeList(context.workspace)
  }),

  /** With each point, in walking order. */
  get: procedure(ofRoute, async (context, { routeId }) => {
    await upToDate(context)
    return routeStatus(context.workspace, routeId)
  }),

  find: procedure(z.object({ name }), ({ workspace }, { name }) => routeNamed(workspace, name)),

  choices: procedure(nothing, ({ workspace }) => routeChoices(workspace)),

  save: procedure(draft, ({ workspace }, input) => ({ routeId: saveRoute(workspace, input) })),

  remove: procedure(ofRoute, ({ workspace }, { routeId }) =>
    deleteRoute(workspace, getRoute(workspace, routeId).id),
  ),

  sheet: procedure(
    ofRoute.extend({ format: z.enum(['csv', 'xlsx']), dueOnly: z.boolean().optional() }),
    async (context, input) => {
      await upToDate(context)
      return context.jobs.run('routeSheet', input)
    },
  ),

  ...walks,
}
