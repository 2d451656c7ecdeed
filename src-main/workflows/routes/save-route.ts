import { listAssets } from '../../history/assets.ts'
import { findRoute, getRoute, storePoints, storeRoute } from '../../history/routes/routes.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { pointKey, type RoutePoint } from '../../vocabulary.ts'

export interface RouteDraft {
  /** Without it, a new route is made. */
  routeId?: number
  name: string
  everyDays: number
  /** In walking order. One that is listed twice keeps its first place. */
  points: RoutePoint[]
}

/** Gives its id. A point that is new to the route can be missed only after `now`. */
export function saveRoute(workspace: Workspace, draft: RouteDraft, now = Date.now()): number {
  return workspace.transaction(() => {
    const old = draft.routeId === undefined ? null : getRoute(workspace, draft.routeId).id
    const namesake = findRoute(workspace, draft.name)
    if (namesake && namesake.id !== old) {
      throw new UserError(`There is already a route named "${namesake.name}".`, 'Use another name.')
    }
    checkAssets(workspace, draft.points)
    const points = [...Map.groupBy(draft.points, pointKey).values()].map(([first]) => first)
    const id = storeRoute(workspace, old, draft)
    storePoints(workspace, id, points, now)
    return id
  })
}

function checkAssets(workspace: Workspace, points: RoutePoint[]): void {
  const assets = new Map(listAssets(workspace).map((asset) => [asset.id, asset]))
  const kinds = Map.groupBy(points, ({ assetId }) => assets.get(assetId)?.simulated)
  if (kinds.has(undefined)) {
    throw new UserError('An asset on this route has been deleted.', 'Open the route again.')
  }
  if (kinds.size > 1) {
    const nameOf = (simulated: boolean) => assets.get(kinds.get(simulated)![0].assetId)!.name
    throw new UserError(
      `"${nameOf(true)}" is simulated and "${nameOf(false)}" is real, and one route never holds both kinds.`,
      'Give the simulated assets a route of their own.',
    )
  }
}
