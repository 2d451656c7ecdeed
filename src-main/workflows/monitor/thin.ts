import { setImmediate } from 'node:timers/promises'
import { readMonitoring, writeMonitoring } from '../../history/monitoring.ts'
import { thinNext, type Thinning } from '../../history/thinning.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { TaskContext } from '../jobs/job.ts'

/** One short step, which takes up where the last left off. Null once nothing old enough is left. */
export function thinSome(workspace: Workspace, assetId: number, thinning: Thinning) {
  const done = workspace.transaction(() => {
    const after = readMonitoring(workspace, assetId, 'thinned_until')
    const step = thinNext(workspace, assetId, thinning, after)
    if (step) writeMonitoring(workspace, assetId, 'thinned_until', step.until)
    return step
  })
  if (done?.thinned) workspace.emptyLog()
  return done
}

/** Thins all that is old enough, from the start of the history. */
export async function thinAll(
  { workspace, progress }: TaskContext,
  { assetId, thinning }: { assetId: number; thinning: Thinning },
) {
  let thinned = 0
  let step = thinNext(workspace, assetId, thinning, null)
  const start = step?.from ?? 0
  const span = Date.now() - thinning.afterDays * 86_400_000 - start
  for (; step; step = thinNext(workspace, assetId, thinning, step.until)) {
    thinned += step.thinned
    progress({ stage: 'Thinning old waveforms', share: Math.min(1, (step.until - start) / span) })
    await setImmediate()
  }
  workspace.emptyLog()
  return { thinned }
}
