import { UserError } from '../../user-error.ts'
import type { RoutePoint, SensorKind, Unit } from '../../vocabulary.ts'
import type { Workspace } from '../workspace.ts'

export interface Route {
  id: number
  name: string
  everyDays: number
}

const ROUTES = 'SELECT id, name, every_days AS everyDays FROM routes'

export const listRoutes = (workspace: Workspace) =>
  workspace.sql<Route>(`${ROUTES} ORDER BY name`).all()

export const findRoute = (workspace: Workspace, name: string) =>
  workspace.sql<Route>(`${ROUTES} WHERE name = ?`).get(name)

export function getRoute(workspace: Workspace, id: number): Route {
  const route = workspace.sql<Route>(`${ROUTES} WHERE id = ?`).get(id)
  if (!route) throw new UserError('That route is not in this workspace.', 'Choose another.')
  return route
}

/** A null id makes a new one. */
export const storeRoute = (workspace: Workspace, id: number | null, route: Omit<Route, 'id'>) =>
  workspace
    .sql<number>(
      `INSERT INTO routes VALUES (?, ?, ?) ON CONFLICT (id)
       DO UPDATE SET name = excluded.name, every_days = excluded.every_days RETURNING id`,
    )
    .pluck()
    .get(id, route.name, route.everyDays)!

export const deleteRoute = (workspace: Workspace, id: number) =>
  void workspace.sql('DELETE FROM routes WHERE id = ?').run(id)

/** A point that stays keeps its date. Those of deleted assets stay too, in case they come back. */
export function storePoints(
  workspace: Workspace,
  routeId: number,
  points: RoutePoint[],
  addedAt: number,
): void {
  workspace
    .sql(
      `UPDATE route_points SET position = 0 WHERE route_id = ?
       AND asset_id IN (SELECT id FROM assets WHERE deleted_at IS NULL)`,
    )
    .run(routeId)
  const place = workspace.sql(
    `INSERT INTO route_points VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET position = excluded.position`,
  )
  points.forEach(({ assetId, sensor }, at) => place.run(routeId, assetId, sensor, at + 1, addedAt))
  workspace.sql('DELETE FROM route_points WHERE route_id = ? AND position = 0').run(routeId)
}

export interface StoredPoint extends RoutePoint {
  /** The route's, or the asset's own interval where that is shorter. */
  usualDays: number
  addedAt: number
  /** Its last reading that the engine could judge: of the running machine, by a sound sensor. */
  readAt: number | null
}

const selectPoints = (clause: string) => `
  SELECT p.asset_id AS assetId, p.sensor, added_at AS addedAt,
    min(every_days, coalesce(measure_every_days, every_days)) AS usualDays,
    (SELECT g.time FROM grades g CROSS JOIN measurements m ON m.id = measurement_id
     WHERE sensor_id = s.id AND number > 0 AND judged AND g.time <= @until AND NOT spaced
     ORDER BY number DESC LIMIT 1) AS readAt
  FROM route_points p JOIN routes r ON r.id = route_id
  JOIN assets a ON a.id = p.asset_id AND deleted_at IS NULL
  LEFT JOIN sensors s ON s.asset_id = p.asset_id AND s.name = p.sensor
  ${clause}`

/** In walking order, as they stood at a time. */
export const pointsOfRoute = (workspace: Workspace, routeId: number, until = Infinity) =>
  workspace
    .sql<StoredPoint>(selectPoints('WHERE route_id = @routeId ORDER BY position, p.asset_id'))
    .all({ routeId, until })

/** On any route. */
export const pointsOfAsset = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<StoredPoint>(selectPoints('WHERE p.asset_id = @assetId'))
    .all({ assetId, until: Infinity })

export interface KnownPoint extends RoutePoint {
  direction: string | null
  /** Null until its first reading. */
  kind: SensorKind | null
  unit: Unit | null
}

/**
 * What a route can hold, of one asset or all: the placed sensors in the set-up's order, and then
 * the others. A speed or a load only describes a reading.
 */
export const knownPoints = (workspace: Workspace, assetId?: number) =>
  workspace
    .sql<KnownPoint>(
      `SELECT assetId, sensor, direction, kind, unit FROM (
         SELECT p.asset_id AS assetId, coalesce(s.name, sensor) AS sensor, direction, kind, unit,
           position AS place
         FROM placements p LEFT JOIN sensors s ON s.asset_id = p.asset_id AND s.name = p.sensor
         UNION ALL SELECT asset_id, name, NULL, kind, unit, 1e6 + id FROM sensors s
         WHERE NOT EXISTS (SELECT 1 FROM placements WHERE asset_id = s.asset_id AND s.name = sensor)
       ) JOIN assets a ON a.id = assetId AND deleted_at IS NULL
       WHERE assetId BETWEEN ? AND ? AND coalesce(kind, '') NOT IN ('speed', 'load')
       ORDER BY assetId, place`,
    )
    .all(assetId ?? 0, assetId ?? Infinity)

/** Each point of a route that its latest walk skipped. */
export const skippedPoints = (workspace: Workspace, routeId: number) =>
  workspace
    .sql<RoutePoint & { reason: string; time: number }>(
      `SELECT asset_id AS assetId, sensor, skipped AS reason, visited_at AS time FROM walk_points
       WHERE walk_id = (SELECT max(id) FROM walks WHERE route_id = ?) AND skipped NOT NULL`,
    )
    .all(routeId)

/** Two points that are merged take one place on a route. */
export function renameOnRoutes(workspace: Workspace, assetId: number, from: string, to: string) {
  for (const table of ['route_points', 'walk_points']) {
    workspace
      .sql(`UPDATE OR REPLACE ${table} SET sensor = ? WHERE asset_id = ? AND sensor = ?`)
      .run(to, assetId, from)
  }
}
