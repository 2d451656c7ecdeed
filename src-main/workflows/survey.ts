import { getAsset, listSensors, type Asset, type Sensor } from '../history/assets.ts'
import { currentClustering, currentLabels, NO_LABELS, type Labels } from '../history/labels.ts'
import { listMeasurements, type Measurement } from '../history/measurements.ts'
import { readTachometer } from '../history/speeds.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Clustering, Period } from '../learning/clustering/clustering.ts'
import { isStopped, runningVibration } from '../learning/running.ts'
import { gradingSensors, vibrationOf } from './sensors.ts'
import { severityOf, type Severity } from './severity.ts'

export interface Surveyed extends Measurement, Labels {
  /** A stopped machine has no level and no zone. */
  stopped: boolean
  severity: Severity | null
}

/** An asset's whole history without its samples: what labelling, training and reports start from. */
export interface Survey {
  asset: Asset
  /** Vibration and sound only. */
  sensors: Sensor[]
  /** In time order. */
  measurements: Surveyed[]
  /** What the grading sensors read when the machine runs. */
  running: ReturnType<typeof runningVibration>
  clustering: Clustering | null
}

/** `baseline` replaces the known-good period that the engineer picked before; null picks none. */
export function surveyAsset(
  workspace: Workspace,
  assetId: number,
  baseline?: Period | null,
): Survey {
  const asset = getAsset(workspace, assetId)
  const sensors = listSensors(workspace, assetId).filter(
    ({ kind }) => kind === 'vibration' || kind === 'sound',
  )
  const labels = currentLabels(workspace, assetId)
  const clustering = currentClustering(workspace, assetId)
  readTachometer(workspace, assetId)
  const stored = listMeasurements(workspace, assetId)

  const grading = gradingSensors({ sensors })
  const picked = baseline === undefined ? pickedBaseline(clustering) : baseline
  const known = within(stored, picked).filter(({ id }) => !labels.get(id)?.excluded)
  const start = known.map((measurement) => vibrationOf(measurement, grading))
  const measuredSpeed = Boolean(start[0]?.rpm) && start[0].rpm !== asset.rpm
  // The engineer who picks a period vouches that it is no stop.
  const running = runningVibration(start, picked ? [] : grading, { measuredSpeed })

  const measurements = stored.map((measurement): Surveyed => {
    const own = labels.get(measurement.id) ?? NO_LABELS
    // Someone who labelled a quiet measurement knew that the machine was running.
    const vouched = own.condition !== null || ['import', 'engineer'].includes(own.levelOrigin ?? '')
    const stopped =
      measurement.rpm === 0 || (!vouched && isStopped(vibrationOf(measurement, grading), running))
    return stopped
      ? { ...measurement, ...own, level: null, levelOrigin: null, stopped, severity: null }
      : { ...measurement, ...own, stopped, severity: severityOf(asset, measurement) }
  })
  return { asset, sensors, measurements, running, clustering }
}

export const pickedBaseline = (clustering: Clustering | null): Period | null =>
  clustering?.baseline?.picked ? clustering.baseline : null

/** The measurements from one end of `period` to the other; all of them where there is none. */
export function within<Item extends { id: number }>(items: Item[], period: Period | null): Item[] {
  if (!period) return items
  const ends = [period.fromId, period.toId].map((end) => items.findIndex(({ id }) => id === end))
  return ends.includes(-1) ? [] : items.slice(Math.min(...ends), Math.max(...ends) + 1)
}
