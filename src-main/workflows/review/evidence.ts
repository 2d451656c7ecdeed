import { getAsset, listTwins } from '../../history/assets.ts'
import { listBands } from '../../history/bands.ts'
import { listEvents } from '../../history/events.ts'
import { readingsOf } from '../../history/health/readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { storedSummary } from '../health/stored.ts'
import { sensorTable } from '../health/views.ts'

/** As many as fit beside the plots. */
const MOST = { notes: 3, twins: 12 }

function standingOf(workspace: Workspace, assetId: number) {
  const { summary } = storedSummary(workspace, assetId)
  const sensors = sensorTable(workspace, assetId, summary).map((sensor) => {
    const { frames = [] } =
      sensor.kind === 'thermal' ? readingsOf(workspace, [sensor.measurementId]) : {}
    return { ...sensor, frameId: frames.find(({ sensorId }) => sensorId === sensor.id)?.id ?? null }
  })
  return { summary, sensors }
}

/** The twins that are compared, by name. */
export const shownTwins = (workspace: Workspace, assetId: number) =>
  listTwins(workspace, getAsset(workspace, assetId)).slice(0, MOST.twins)

/** All that an exception is judged by, apart from its plots. It reads only stored results. */
export function evidenceOf(workspace: Workspace, assetId: number) {
  const { summary, sensors } = standingOf(workspace, assetId)
  const { verdict, forecast, trend, lastMeasured } = summary
  return {
    verdict,
    forecast,
    lastMeasured,
    sensors,
    /** What set the level. */
    lead: trend && { sensorId: trend.sensorId, indicator: trend.indicator },
    bands: listBands(workspace, assetId),
    notes: listEvents(workspace, assetId)
      .filter(({ note }) => note)
      .slice(-MOST.notes)
      .reverse(),
    twinCount: listTwins(workspace, getAsset(workspace, assetId)).length,
    twins: shownTwins(workspace, assetId).map(({ id, name }) => ({
      id,
      name,
      sensors: standingOf(workspace, id).sensors,
    })),
  }
}

export type ReviewEvidence = ReturnType<typeof evidenceOf>
