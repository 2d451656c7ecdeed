import { hash } from 'node:crypto'
import type { Premises, SensorSetUp, Visit } from '../../health/reading.ts'
import { alarmLimits } from '../../history/alarm-limits.ts'
import { getAsset, listSensors } from '../../history/assets.ts'
import { listEvents } from '../../history/events.ts'
import { borrowedBaselines } from '../../history/health/lent-baselines.ts'
import { limitsInForce } from '../../history/health/limits.ts'
import { VERSION } from '../../history/health/summaries.ts'
import { placeOfMeasurement, rowsBetween, timelineOf } from '../../history/health/timeline.ts'
import { clusteringPremises } from '../../history/labels.ts'
import { activeModelId, isTestedHere } from '../../history/models.ts'
import { viewpointOf } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import { spread } from '../../signal/statistics.ts'
import { isAfter, zoneLimitsOf } from '../../vocabulary.ts'
import { visitReader } from './visits.ts'

/** Of a picked baseline, evenly spread: more say nothing new. */
const MOST_PICKED = 300

export type Grader = ReturnType<typeof openGrader>

/** All that it takes to grade an asset's measurements. */
export function openGrader(workspace: Workspace, assetId: number) {
  const asset = getAsset(workspace, assetId)
  const limits = limitsInForce(workspace, assetId)
  const sensors = new Map<number, SensorSetUp>(
    listSensors(workspace, assetId).map((one) => [
      one.id,
      {
        ...one,
        limits: limits.get(one.id) ?? {},
        isHandHeld: one.kind === 'thermal' && viewpointOf(workspace, one.id).isHandHeld,
      },
    ]),
  )
  const stored = clusteringPremises(workspace, assetId)
  const periods = stored.picks.flatMap(({ fromId, toId }) => {
    const [from, to] = [fromId, toId].map((id) => placeOfMeasurement(workspace, id))
    return from === undefined || to === undefined ? [] : [[Math.min(from, to), Math.max(from, to)]]
  })
  const events = listEvents(workspace, assetId)
  const modelId = activeModelId(workspace, assetId, 'level')
  const reader = visitReader(workspace, asset, sensors)

  /** A period belongs to the service period in which it begins, and ends with it. */
  function pickedBaseline(repairs: number): Visit[] {
    const isOwn = ([id, , time, spaced]: ReturnType<typeof rowsBetween>[number]) =>
      events.filter((event) => event.kind === 'repair' && isAfter({ id, time, spaced }, event))
        .length === repairs
    const rows = periods
      .map(([from, to]) => rowsBetween(workspace, assetId, from, to))
      .findLast(([first]) => isOwn(first))
    const chosen = spread(rows?.filter(isOwn) ?? [], MOST_PICKED)
    return [...reader.visitsOf(chosen)].filter(({ isExcluded }) => !isExcluded)
  }

  const twins = [...sensors]
    .map(([id, one]) => [id, borrowedBaselines(workspace, asset, one)] as const)
    .filter(([, lent]) => lent.length > 0)
  const premises: Premises = {
    sensors,
    zoneLimits: zoneLimitsOf(asset)?.limits ?? null,
    rpm: asset.rpm,
    alarmLimits: alarmLimits(workspace, assetId),
    boundaries: stored.boundaries,
    events,
    pickedBaseline,
    twins: new Map(twins),
    isModelTested: modelId !== null && isTestedHere(workspace, modelId),
  }
  const timeline = timelineOf(workspace, assetId)
  return {
    asset,
    premises,
    reader,
    timeline,
    modelId,
    /** The earliest measurements are graded against these, so a change up to here reaches them. */
    pickedUntil: Math.max(...periods.map(([, to]) => to)),
    /** What a checkpoint rests on that has no place in time. */
    key: JSON.stringify([
      VERSION,
      timeline,
      periods,
      stored.boundaries,
      hash('sha256', JSON.stringify(twins)),
    ]),
  }
}
