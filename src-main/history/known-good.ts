import type { Baseline } from '../learning/clustering/clustering.ts'
import { isAfter, listRepairs, type Timed } from './events.ts'
import { clusteringFields } from './labels.ts'
import type { Workspace } from './workspace.ts'

/** Enough measurements for their middling one to be no knock. */
const FIRST_FEW = 5

/** For a query on `measurements m` that is given `lifeOf`'s values: `isAfter`, at both ends. */
export const IN_LIFE = `iif(m.time IS NULL OR m.spaced,
  m.id > @afterId AND m.id <= @untilId, m.time >= @fromTime AND m.time < @untilTime)`

/** The stretch between repairs that holds a measurement, or by default the present one. */
export function lifeOf(workspace: Workspace, assetId: number, measurementId?: number) {
  const measurement = workspace
    .sql<Timed>('SELECT id, time, spaced FROM measurements WHERE id = ?')
    .get(measurementId ?? null)
  const { before = [], later = [] } = Object.groupBy(listRepairs(workspace, assetId), (repair) =>
    !measurement || isAfter(measurement, repair) ? 'before' : 'later',
  )
  return {
    /** The repair that began it. */
    repairId: before.at(-1)?.id ?? null,
    fromTime: Math.max(...before.map(({ time }) => time)),
    afterId: Math.max(...before.map(({ afterId }) => afterId)),
    untilTime: Math.min(...later.map(({ time }) => time)),
    untilId: Math.min(...later.map(({ afterId }) => afterId)),
  }
}

/**
 * The asset's present known-good period, or the one that an earlier measurement is judged against.
 * It is the clustering's, unless a repair lies between them: then it is the first few measurements
 * after the repair. It is null where there is neither. No long history is read.
 */
export function knownGoodPeriod(
  workspace: Workspace,
  assetId: number,
  measurementId?: number,
): Baseline | null {
  const life = lifeOf(workspace, assetId, measurementId)
  const inLife = workspace.sql(`SELECT 1 FROM measurements m WHERE id = ? AND ${IN_LIFE}`)
  const baselines = clusteringFields(workspace, assetId, 'baseline', 'earlier').flatMap(
    (period) => period ?? [],
  )
  const clustered = baselines.find(
    ({ fromId, toId }) => inLife.get(fromId, life) && inLife.get(toId, life),
  )
  if (clustered || life.repairId === null) return clustered ?? null
  const first = workspace
    .sql<{ id: number }>(
      `SELECT id FROM measurements m WHERE asset_id = ? AND ${IN_LIFE} AND rpm IS NOT 0
         AND EXISTS (SELECT 1 FROM waveforms WHERE measurement_id = m.id AND flaw IS NULL)
         AND NOT EXISTS (SELECT 1 FROM labels WHERE measurement_id = m.id AND field = 'excluded')
       ORDER BY time, id LIMIT ${FIRST_FEW}`,
    )
    .all(assetId, life)
  return first.length > 0 ? { fromId: first[0].id, toId: first.at(-1)!.id, picked: false } : null
}
