import { getAsset, type Asset, type Sensor } from '../history/assets.ts'
import { listEvents } from '../history/events.ts'
import { currentClustering, currentLabels, NO_LABELS, type Labels } from '../history/labels.ts'
import { gradableSensors, listMeasurements, type Measurement } from '../history/measurements.ts'
import { readTachometer } from '../history/speeds.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Clustering, Period } from '../learning/clustering/clustering.ts'
import { isStopped } from '../learning/running.ts'
import type { MaintenanceEvent } from '../vocabulary.ts'
import { livesOf, type Life } from './lives.ts'
import { gradingSensors, vibrationOf } from './sensors.ts'
import { severityOf, type Severity } from './severity.ts'

export { within } from './lives.ts'

export interface Surveyed extends Measurement, Labels {
  /** A stopped machine has no level and no zone. */
  stopped: boolean
  severity: Severity | null
  /** Its place among the survey's `lives`. */
  life: number
}

/** An asset's whole history without its samples: what labelling, training and reports start from. */
export interface Survey {
  asset: Asset
  /** Vibration and sound only. */
  sensors: Sensor[]
  /** In time order. */
  measurements: Surveyed[]
  events: MaintenanceEvent[]
  /** One more than there are repairs. The last is the present one, which may be empty. */
  lives: Life[]
  /** What the grading sensors read when the machine runs, since its last repair. */
  running: Life['running']
  clustering: Clustering | null
}

/** `baseline` replaces what the engineer picked between the same repairs; null drops every pick. */
export function surveyAsset(
  workspace: Workspace,
  assetId: number,
  baseline?: Period | null,
): Survey {
  const asset = getAsset(workspace, assetId)
  const sensors = gradableSensors(workspace, assetId)
  const labels = currentLabels(workspace, assetId)
  const clustering = currentClustering(workspace, assetId)
  const events = listEvents(workspace, assetId)
  readTachometer(workspace, assetId)
  const stored = listMeasurements(workspace, assetId)

  const grading = gradingSensors({ sensors })
  const earlierPicks = baselinesOf(clustering).filter(({ picked }) => picked)
  const picks = baseline === null ? [] : [...earlierPicks, ...(baseline ? [baseline] : [])]
  const lives = livesOf(stored, { asset, grading, labels, events, picks })

  const measurements = lives.flatMap(({ start, end, running }, life) =>
    stored.slice(start, end).map((measurement): Surveyed => {
      const own = labels.get(measurement.id) ?? NO_LABELS
      // Someone who labelled a quiet measurement knew that the machine was running.
      const vouched = own.condition !== null || ['import', 'engineer'].includes(own.levelOrigin!)
      const stopped =
        measurement.rpm === 0 || (!vouched && isStopped(vibrationOf(measurement, grading), running))
      const severity = stopped ? null : severityOf(asset, measurement)
      const counted = stopped ? { ...own, level: null, levelOrigin: null } : own
      return Object.assign(measurement, counted, { stopped, severity, life })
    }),
  )
  const { running } = lives.at(-1)!
  return { asset, sensors, measurements, events, lives, running, clustering }
}

/** Oldest first. */
export const baselinesOf = (clustering: Clustering | null) =>
  [clustering?.earlier ?? [], clustering?.baseline ?? []].flat()
