import { getAsset } from '../../history/assets.ts'
import { listRoutes, pointsOfRoute } from '../../history/routes/routes.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { PointState } from '../../vocabulary.ts'
import { pointRound } from '../plant/rounds.ts'

/** `share` is null where nothing was wanted. */
export function tally(states: PointState[]) {
  const count = (state: PointState) => states.filter((one) => one === state).length
  const share = states.length > 0 ? count('done') / states.length : null
  return { done: count('done'), due: count('due'), missed: count('missed'), share }
}

/**
 * How much of each route was done in a period, by its usual interval. A point that was neither read
 * in the period nor due by its end counts only among `points`. One that was read early in a long
 * period, and missed since, is missed.
 */
export function routeProgress(workspace: Workspace, period: { from: number; to: number }) {
  const to = Math.min(period.to, Date.now())
  return listRoutes(workspace).map((route) => {
    const points = pointsOfRoute(workspace, route.id, to)
    const states = points.flatMap((point): PointState[] => {
      const { state } = pointRound(point, null, to)
      if (state === 'missed') return [state]
      if (point.readAt !== null && point.readAt >= period.from) return ['done']
      return state === 'due' && point.addedAt <= to ? [state] : []
    })
    const simulated = points.length > 0 && getAsset(workspace, points[0].assetId).simulated
    return { ...route, simulated, points: points.length, ...tally(states) }
  })
}

export type RouteProgress = ReturnType<typeof routeProgress>[number]
