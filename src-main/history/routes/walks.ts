import { UserError } from '../../user-error.ts'
import type { RoutePoint } from '../../vocabulary.ts'
import type { Workspace } from '../workspace.ts'

/** What is walked: a route, or one asset's round. The other is null. */
export interface Walked {
  routeId: number | null
  assetId: number | null
}

export interface Walk extends Walked {
  id: number
  /** JSON. */
  source: string
  recordSeconds: number
  startedAt: number
  endedAt: number | null
  /** Where the walker stands. Null after the last point. */
  pointId: number | null
}

export interface WalkPoint extends RoutePoint {
  id: number
  rpm: number | null
  /** Null until it is read. */
  measurementId: number | null
  skipped: string | null
  visitedAt: number | null
}

const selectWalk = (workspace: Workspace, clause: string, ...values: unknown[]) =>
  workspace
    .sql<Walk>(
      `SELECT id, route_id AS routeId, asset_id AS assetId, source, record_seconds AS recordSeconds,
         started_at AS startedAt, ended_at AS endedAt, point_id AS pointId
       FROM walks WHERE ${clause} ORDER BY id DESC LIMIT 1`,
    )
    .get(...values)

export function getWalk(workspace: Workspace, id: number): Walk {
  const walk = selectWalk(workspace, 'id = ?', id)
  if (!walk) throw new UserError('That walk is not in this workspace.', 'Start one from its route.')
  return walk
}

export const latestWalk = (workspace: Workspace, { routeId, assetId }: Walked) =>
  selectWalk(workspace, 'route_id IS ? AND asset_id IS ?', routeId, assetId)

/** Of any real route or asset. */
export const latestRealWalk = (workspace: Workspace) =>
  selectWalk(
    workspace,
    `NOT (SELECT simulated FROM walk_points JOIN assets a ON a.id = asset_id WHERE walk_id = walks.id)`,
  )

export function insertWalk(workspace: Workspace, walked: Walked, points: RoutePoint[]): number {
  const id = workspace
    .sql<number>(
      `INSERT INTO walks (route_id, asset_id, source, record_seconds, started_at)
       VALUES (?, ?, 'null', 0, ?) RETURNING id`,
    )
    .pluck()
    .get(walked.routeId, walked.assetId, Date.now())!
  const ids = points.map((point, at) => insertPoint(workspace, id, at, { ...point, rpm: null }))
  standAt(workspace, id, ids[0])
  return id
}

const insertPoint = (
  workspace: Workspace,
  walkId: number,
  position: number,
  { assetId, sensor, rpm }: RoutePoint & Pick<WalkPoint, 'rpm'>,
) =>
  workspace
    .sql<number>(
      `INSERT INTO walk_points (walk_id, position, asset_id, sensor, rpm)
       VALUES (?, ?, ?, ?, ?) RETURNING id`,
    )
    .pluck()
    .get(walkId, position, assetId, sensor, rpm)!

/** Another sensor of the same machine, just before `next`. Gives its id. */
export function insertBefore(
  workspace: Workspace,
  walkId: number,
  next: WalkPoint,
  sensor: string,
) {
  const position = workspace
    .sql<number>('SELECT position FROM walk_points WHERE id = ?')
    .pluck()
    .get(next.id)!
  workspace
    .sql('UPDATE walk_points SET position = position + 1 WHERE walk_id = ? AND position >= ?')
    .run(walkId, position)
  return insertPoint(workspace, walkId, position, { ...next, sensor })
}

/** In walking order, without those of deleted assets. */
export const walkPoints = (workspace: Workspace, walkId: number) =>
  workspace
    .sql<WalkPoint>(
      `SELECT p.id, asset_id AS assetId, sensor, p.rpm, measurement_id AS measurementId, skipped,
         visited_at AS visitedAt
       FROM walk_points p JOIN assets a ON a.id = asset_id AND deleted_at IS NULL
       WHERE walk_id = ? ORDER BY position`,
    )
    .all(walkId)

export const isOpen = ({ measurementId, skipped }: WalkPoint) =>
  measurementId === null && skipped === null

export const useSource = (workspace: Workspace, id: number, source: object, seconds: number) =>
  void workspace
    .sql('UPDATE walks SET source = ?, record_seconds = ? WHERE id = ?')
    .run(JSON.stringify(source), seconds, id)

export const standAt = (workspace: Workspace, id: number, pointId: number | null) =>
  void workspace.sql('UPDATE walks SET point_id = ? WHERE id = ?').run(pointId, id)

export const endWalk = (workspace: Workspace, id: number) =>
  void workspace
    .sql('UPDATE walks SET ended_at = ? WHERE id = ? AND ended_at IS NULL')
    .run(Date.now(), id)

export const markPoint = (
  workspace: Workspace,
  id: number,
  { measurementId = null, skipped = null }: Partial<Pick<WalkPoint, 'measurementId' | 'skipped'>>,
) =>
  void workspace
    .sql('UPDATE walk_points SET measurement_id = ?, skipped = ?, visited_at = ? WHERE id = ?')
    .run(measurementId, skipped, Date.now(), id)

export const storeSpeed = (
  workspace: Workspace,
  walkId: number,
  assetId: number,
  rpm: number | null,
) =>
  void workspace
    .sql('UPDATE walk_points SET rpm = ? WHERE walk_id = ? AND asset_id = ?')
    .run(rpm, walkId, assetId)
