import { isAfter } from '../vocabulary.ts'
import { titleOf } from './browse.ts'
import { listRepairs } from './events.ts'
import type { Workspace } from './workspace.ts'

/** For a query on `measurements m` that is given `servicePeriodOf`'s values: `isAfter`, at both ends. */
export const IN_SERVICE_PERIOD = `iif(m.time IS NULL OR m.spaced,
  m.id > @afterId AND m.id <= @untilId, m.time >= @fromTime AND m.time < @untilTime)`

/** The stretch between repairs that holds a measurement. */
export function servicePeriodOf(workspace: Workspace, assetId: number, measurementId: number) {
  const measurement = titleOf(workspace, measurementId)
  const { before = [], later = [] } = Object.groupBy(listRepairs(workspace, assetId), (repair) =>
    isAfter(measurement, repair) ? 'before' : 'later',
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
