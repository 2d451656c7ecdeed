import type { SurveyScale, Viewpoint } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export function viewpointOf(workspace: Workspace, sensorId: number): Viewpoint {
  const row = workspace
    .sql<{ scale: SurveyScale | null; handHeld: number }>(
      'SELECT scale, hand_held AS handHeld FROM viewpoints WHERE sensor_id = ?',
    )
    .get(sensorId)
  return { scale: row?.scale ?? null, isHandHeld: row?.handHeld === 1 }
}

/** Stating what already holds writes nothing, so that no history is graded again for it. */
export function storeViewpoint(workspace: Workspace, sensorId: number, given: Partial<Viewpoint>) {
  const held = viewpointOf(workspace, sensorId)
  const { scale = held.scale, isHandHeld = held.isHandHeld } = given
  if (scale === held.scale && isHandHeld === held.isHandHeld) return
  workspace.sql('REPLACE INTO viewpoints VALUES (?, ?, ?)').run(sensorId, scale, Number(isHandHeld))
}

/** The thermal sensors that these imports gave frames to, with those frames. */
export const importedFrames = (workspace: Workspace, importIds: number[]) =>
  workspace
    .sql<{ id: number; sensorId: number; radiometric: number }>(
      `SELECT id, sensor_id AS sensorId, radiometric FROM frames
       WHERE import_id IN (SELECT value FROM json_each(?))`,
    )
    .all(JSON.stringify(importIds))

export interface ViewpointRow {
  sensorId: number
  viewpoint: string
  scale: SurveyScale | null
  assetId: number
  asset: string
  tag: string | null
  area: string | null
  simulated: boolean
  /** Its latest frame that was graded, or else the last that was stored. */
  frameId: number
  /** Null where that frame has no clock time. */
  time: number | null
  radiometric: boolean
  /** That frame's place among the sensor's grades. */
  number: number | null
}

type Stored = Omit<ViewpointRow, 'simulated' | 'radiometric'> & {
  simulated: number
  radiometric: number
}

/** Every thermal sensor of the plant that has a frame. It reads no pixels. */
export const listViewpoints = (workspace: Workspace): ViewpointRow[] =>
  workspace
    .sql<Stored>(
      `SELECT s.id AS sensorId, s.name AS viewpoint, v.scale, a.id AS assetId, a.name AS asset,
         a.tag, a.area, a.simulated, f.id AS frameId, f.radiometric, g.number,
         iif(m.spaced, NULL, coalesce(f.time, m.time)) AS time
       FROM sensors s CROSS JOIN assets a ON a.id = s.asset_id
       LEFT JOIN viewpoints v ON v.sensor_id = s.id
       LEFT JOIN grades g ON g.sensor_id = s.id
         AND g.number = (SELECT max(number) FROM grades WHERE sensor_id = s.id)
       CROSS JOIN frames f ON f.id = coalesce(
         (SELECT id FROM frames WHERE measurement_id = g.measurement_id AND sensor_id = s.id),
         (SELECT id FROM frames WHERE sensor_id = s.id ORDER BY time DESC, id DESC LIMIT 1))
       CROSS JOIN measurements m ON m.id = f.measurement_id
       WHERE s.kind = 'thermal' AND a.deleted_at IS NULL`,
    )
    .all()
    .map((row) => ({ ...row, simulated: row.simulated === 1, radiometric: row.radiometric === 1 }))
