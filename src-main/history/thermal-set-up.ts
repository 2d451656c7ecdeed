import type { Box, Corrections } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

/** What holds for a region wherever it is drawn. */
export interface RegionRole {
  /** It stands at the room's temperature. */
  ambient: boolean
  /** Regions of one group are like parts under like load. */
  likeGroup: string | null
}

/** A region's box on one frame. */
export interface Drawing {
  id: number
  frameId: number
  /** The frame's. */
  time: number | null
  box: Box
}

export interface NamedRegion extends RegionRole {
  /** Its first drawing's. */
  id: number
  name: string
  /** In the order in which they were made. There is at least one. */
  drawings: Drawing[]
}

type DrawingRow = Box &
  Omit<Drawing, 'box'> & { name: string; ambient: number; likeGroup: string | null }

export function listNamedRegions(workspace: Workspace, sensorId: number): NamedRegion[] {
  const rows = workspace
    .sql<DrawingRow>(
      `SELECT r.id, frame_id AS frameId, coalesce(f.time, m.time) AS time, name, ambient,
         like_group AS likeGroup, x, y, r.width, r.height
       FROM named_regions r CROSS JOIN frames f ON f.id = frame_id
       CROSS JOIN measurements m ON m.id = f.measurement_id
       WHERE sensor_id = ? ORDER BY r.id`,
    )
    .all(sensorId)
  return [...Map.groupBy(rows, ({ name }) => name.toLowerCase()).values()].map((own) => {
    const [{ id, name, ambient, likeGroup }] = own
    const drawings = own.map(({ id, frameId, time, x, y, width, height }) => {
      return { id, frameId, time, box: { x, y, width, height } }
    })
    return { id, name, ambient: ambient === 1, likeGroup, drawings }
  })
}

/** The sensor on whose frames a region is drawn. */
export const sensorOfRegion = (workspace: Workspace, regionId: number) =>
  workspace
    .sql<number>(
      'SELECT sensor_id FROM named_regions r JOIN frames f ON f.id = frame_id WHERE r.id = ?',
    )
    .pluck()
    .get(regionId)

/** With an `id` it replaces that drawing. */
export function storeDrawing(
  workspace: Workspace,
  { name, ambient, likeGroup }: RegionRole & { name: string },
  { id, frameId, box }: { id?: number; frameId: number; box: Box },
): void {
  workspace
    .sql(
      `REPLACE INTO named_regions (id, frame_id, name, ambient, like_group, x, y, width, height)
       VALUES (?, ?, ?, ?, ?, @x, @y, @width, @height)`,
    )
    .run(id ?? null, frameId, name, Number(ambient), likeGroup, box)
}

export function removeDrawing(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM named_regions WHERE id = ?').run(id)
}

export function chosenBaseline(workspace: Workspace, sensorId: number): number | undefined {
  return workspace
    .sql<{ id: number }>('SELECT frame_id AS id FROM thermal_baselines WHERE sensor_id = ?')
    .get(sensorId)?.id
}

export function storeBaseline(workspace: Workspace, sensorId: number, frameId: number | null) {
  if (frameId === null) {
    workspace.sql('DELETE FROM thermal_baselines WHERE sensor_id = ?').run(sensorId)
  } else workspace.sql('REPLACE INTO thermal_baselines VALUES (?, ?)').run(sensorId, frameId)
}

export function storeAssetCorrections(workspace: Workspace, assetId: number, made: Corrections) {
  workspace.sql('REPLACE INTO thermal_settings VALUES (?, ?)').run(assetId, JSON.stringify(made))
}

export function storeFrameCorrections(workspace: Workspace, frameId: number, made: Corrections) {
  workspace.sql('UPDATE frames SET corrections = ? WHERE id = ?').run(JSON.stringify(made), frameId)
}

/** Answers that drew on this frame's temperatures, which have changed. */
export function forgetAssessmentsOfFrame(workspace: Workspace, frameId: number): void {
  workspace
    .sql(
      `DELETE FROM assessments
       WHERE measurement_id = (SELECT measurement_id FROM frames WHERE id = @frameId)
         AND (SELECT name FROM frames f JOIN sensors s ON s.id = sensor_id WHERE f.id = @frameId)
           IN (SELECT value FROM json_each(assessments.sensors))`,
    )
    .run({ frameId })
}
