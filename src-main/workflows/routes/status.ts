import { listAssets } from '../../history/assets.ts'
import { findRoute, getRoute, knownPoints, listRoutes } from '../../history/routes/routes.ts'
import { pointsOfRoute, skippedPoints, type Route } from '../../history/routes/routes.ts'
import { latestWalk } from '../../history/routes/walks.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { pointKey } from '../../vocabulary.ts'
import { storedSummary } from '../health/stored.ts'
import type { Summary } from '../health/summary.ts'
import { pointRound } from '../plant/rounds.ts'
import { tally } from './progress.ts'

export function routeNamed(workspace: Workspace, name: string): Route {
  const route = findRoute(workspace, name)
  if (route) return route
  const names = listRoutes(workspace).map((other) => `"${other.name}"`)
  throw new UserError(
    `There is no route named "${name}".`,
    names.length > 0 ? `There are ${names.slice(0, 20).join(', ')}.` : 'Make one first.',
  )
}

/** Gives where a route stands now. Routes that share assets share their reading. */
function statusReader(workspace: Workspace) {
  const now = Date.now()
  const assets = new Map(listAssets(workspace).map((asset) => [asset.id, asset]))
  const summaries = new Map<number, Summary>()
  function summaryOf(assetId: number) {
    if (!summaries.has(assetId)) summaries.set(assetId, storedSummary(workspace, assetId).summary)
    return summaries.get(assetId)!
  }

  return (route: Route) => {
    const skips = new Map(skippedPoints(workspace, route.id).map((one) => [pointKey(one), one]))
    const points = pointsOfRoute(workspace, route.id).map((point) => {
      const { assetId, sensor, readAt } = point
      const skip = skips.get(pointKey(point))
      const skipped = skip && skip.time > (readAt ?? 0) ? skip.reason : null
      return { assetId, sensor, readAt, skipped, ...pointRound(point, summaryOf(assetId), now) }
    })
    const machines = [...new Set(points.map(({ assetId }) => assetId))].map((id) => {
      const { name, area, tag } = assets.get(id)!
      return { id, name, area, tag, level: summaryOf(id).verdict.level }
    })
    const walk = latestWalk(workspace, { routeId: route.id, assetId: null })
    const dueAt = points.reduce((first, { dueAt }) => Math.min(first, dueAt), Infinity)
    return {
      ...route,
      simulated: points.some(({ assetId }) => assets.get(assetId)!.simulated),
      ...tally(points.map(({ state }) => state)),
      dueAt: points.length > 0 ? dueAt : null,
      lastWalk: walk ? { id: walk.id, startedAt: walk.startedAt } : null,
      isUnderWay: walk?.endedAt === null,
      machines,
      points,
    }
  }
}

export const routeStatus = (workspace: Workspace, routeId: number) =>
  statusReader(workspace)(getRoute(workspace, routeId))

export type RouteStatus = ReturnType<typeof routeStatus>

/** The soonest due first, with counts in place of the machines and points. */
export const routeList = (workspace: Workspace) =>
  listRoutes(workspace)
    .map(statusReader(workspace))
    .map((route) => ({ ...route, machines: route.machines.length, points: route.points.length }))
    .sort((a, b) => (a.dueAt ?? Number.MAX_VALUE) - (b.dueAt ?? Number.MAX_VALUE))

/** Every asset with the sensors that a route can hold, by area and name. */
export function routeChoices(workspace: Workspace) {
  const known = Map.groupBy(knownPoints(workspace), ({ assetId }) => assetId)
  const { compare } = new Intl.Collator('en', { numeric: true })
  return listAssets(workspace)
    .map(({ id, name, area, tag, simulated }) => {
      const sensors = (known.get(id) ?? []).map(({ sensor }) => sensor)
      return { id, name, area, tag, simulated, sensors }
    })
    .sort((a, b) => compare(a.area ?? '', b.area ?? '') || compare(a.name, b.name))
}
