import type { Box, Corrections } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export interface NamedRegion {
  id: number
  /** The frame on which the box was drawn. */
  frameId: number
  name: string
  /** It stands at the room's temperature. */
  ambient: boolean
  box: Box
}

export function listNamedRegions(workspace: Workspace, sensorId: number): NamedRegion[] {
  return workspace
    .sql<Box & { id: number; frameId: number; name: string; ambient: number }>(
      `SELECT r.id, frame_id AS frameId, name, ambient, x, y, r.width, r.height
       FROM named_regions r CROSS JOIN frames f ON f.id = frame_id
       WHERE sensor_id = ? ORDER BY r.id`,
    )
    .all(sensorId)
    .map(({ id, frameId, name, ambient, ...box }) => ({
      id,
      frameId,
      name,
      ambient: ambient === 1,
      box,
    }))
}

export function addNamedRegion(workspace: Workspace, region: Omit<NamedRegion, 'id'>): void {
  workspace
    .sql(
      `INSERT INTO named_regions (frame_id, name, ambient, x, y, width, height)
       VALUES (?, ?, ?, @x, @y, @width, @height)`,
    )
    .run(region.frameId, region.name, Number(region.ambient), region.box)
}

export function removeNamedRegion(workspace: Workspace, id: number): void {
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
