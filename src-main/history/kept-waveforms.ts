import type { Workspace } from './workspace.ts'

/** A measurement's waveforms of every kind whose samples are still kept, in the sensors' order. */
export function keptWaveformIds(workspace: Workspace, measurementId: number): number[] {
  return workspace
    .sql<{ id: number }>(
      `SELECT id FROM waveforms WHERE measurement_id = ?
       AND EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = id) ORDER BY sensor_id`,
    )
    .all(measurementId)
    .map(({ id }) => id)
}
