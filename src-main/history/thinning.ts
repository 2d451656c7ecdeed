import type { MonitoringSetUp } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export type Thinning = NonNullable<MonitoringSetUp['thinning']>

const HOUR_MS = 3_600_000

/** Measurements in one transaction: few enough not to hold up a recording. */
const BATCH = 50

/**
 * Drops the samples of the next few measurements after the time `after` that are old enough. It
 * spares those with a label or an alarm, and the first of every so many hours. Null: none is left.
 */
export function thinNext(
  workspace: Workspace,
  assetId: number,
  { afterDays, keepEveryHours }: Thinning,
  after: number | null,
) {
  const before = Date.now() - afterDays * 24 * HOUR_MS
  const everyMs = Math.round(keepEveryHours * HOUR_MS)
  const old = workspace.sql<{ id: number; time: number; spared: number }>(
    `SELECT id, time, EXISTS (SELECT 1 FROM labels WHERE measurement_id = m.id)
         OR EXISTS (SELECT 1 FROM alarms WHERE measurement_id = m.id)
         OR spaced
         OR NOT EXISTS (SELECT 1 FROM measurements WHERE asset_id = @assetId
           AND time >= m.time - m.time % @everyMs AND time < m.time) AS spared
       FROM measurements m WHERE asset_id = @assetId AND time > @after AND time < @before
       ORDER BY time LIMIT ${BATCH}`,
  )
  const drop = workspace.sql(
    `DELETE FROM waveform_samples
     WHERE waveform_id IN (SELECT id FROM waveforms WHERE measurement_id = ?)`,
  )
  return workspace.transaction(() => {
    const batch = old.all({ assetId, after: after ?? -Infinity, before, everyMs })
    const thinned = batch.filter(({ id, spared }) => !spared && drop.run(id).changes > 0).length
    return batch.length === 0 ? null : { thinned, from: batch[0].time, until: batch.at(-1)!.time }
  })
}
