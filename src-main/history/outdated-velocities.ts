import { velocities } from '../signal/velocity.ts'
import { loadIntactWaveform } from './measurements.ts'
import type { Workspace } from './workspace.ts'

/** Waveforms to a transaction: few enough to meet a deadline, since they may be long. */
const BATCH = 16

/**
 * Works out again the velocities that a migration marked, of an asset or of one of its measurements.
 * False if it stopped at `deadline`, a `performance.now()`.
 */
export function updateVelocities(
  workspace: Workspace,
  { assetId, measurementId = null }: { assetId: number; measurementId?: number | null },
  deadline = Infinity,
): boolean {
  const ids = workspace
    .sql<number>(
      `SELECT w.id FROM outdated_velocities
       CROSS JOIN waveforms w ON w.id = waveform_id CROSS JOIN sensors s ON s.id = sensor_id
       WHERE asset_id = ? AND measurement_id = coalesce(?, measurement_id)`,
    )
    .pluck()
    .all(assetId, measurementId)
  for (let at = 0; at < ids.length; at += BATCH) {
    if (performance.now() > deadline) return false
    workspace.transaction(() => ids.slice(at, at + BATCH).forEach((id) => update(workspace, id)))
  }
  return true
}

function update(workspace: Workspace, id: number): void {
  const { changes } = workspace.sql('DELETE FROM outdated_velocities WHERE waveform_id = ?').run(id)
  // Another process may have done it, or dropped the samples.
  const waveform = changes > 0 && loadIntactWaveform(workspace, id)
  if (!waveform) return
  workspace
    .sql(
      'UPDATE waveforms SET velocity_rms = @velocityRms, slow_velocity_rms = @slowVelocityRms WHERE id = ?',
    )
    .run(id, velocities(waveform))
}
