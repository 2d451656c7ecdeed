import { zoneWithin } from '../health/limits.ts'
import { getAsset, listSensors, type Asset, type Sensor } from '../history/assets.ts'
import { listEvents } from '../history/events.ts'
import { readVerdicts, type StoredVerdict } from '../history/health/verdicts.ts'
import { currentClustering, currentLabels, NO_LABELS, type Labels } from '../history/labels.ts'
import { gradableSensors, listMeasurements, type Measurement } from '../history/measurements.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Clustering, Period } from '../learning/clustering/clustering.ts'
import { zoneLimitsOf, type MaintenanceEvent, type Zone } from '../vocabulary.ts'
import { gradeAsset } from './health/grade-asset.ts'

/** The worst bearing's vibration severity. */
export interface Severity {
  zone: Zone
  sensor: string
  velocityMmPerS: number
}

export interface Surveyed extends Measurement, Labels {
  /** A stopped machine has no level and no zone. */
  stopped: boolean
  severity: Severity | null
  /** What the health engine made of it. Null where it was stored a moment ago. */
  verdict: StoredVerdict | null
}

/** An asset's whole history without its samples: what labelling and training start from. */
export interface Survey {
  asset: Asset
  /** Vibration and sound only. */
  sensors: Sensor[]
  /** In time order. */
  measurements: Surveyed[]
  events: MaintenanceEvent[]
  clustering: Clustering | null
}

/** Grades first whatever has changed. */
export function surveyAsset(workspace: Workspace, assetId: number): Survey {
  gradeAsset(workspace, getAsset(workspace, assetId).id)
  return surveyAsGraded(workspace, assetId)
}

/** With the grades as they were last stored. */
export function surveyAsGraded(workspace: Workspace, assetId: number): Survey {
  const asset = getAsset(workspace, assetId)
  const labels = currentLabels(workspace, assetId)
  const verdicts = readVerdicts(workspace, assetId)
  const severityOf = severities(workspace, asset)
  const measurements = listMeasurements(workspace, assetId).map((measurement): Surveyed => {
    const own = labels.get(measurement.id) ?? NO_LABELS
    const verdict = verdicts.get(measurement.id) ?? null
    const stopped = verdict?.operation === 'stopped'
    const counted = stopped ? { ...own, level: null, levelOrigin: null } : own
    return Object.assign(measurement, counted, { stopped, severity: severityOf(verdict), verdict })
  })
  return {
    asset,
    sensors: gradableSensors(workspace, assetId),
    measurements,
    events: listEvents(workspace, assetId),
    clustering: currentClustering(workspace, assetId),
  }
}

/** Gives a measurement's ISO zone: null at a stop, and without a class or a velocity. */
export function severities(workspace: Workspace, asset: Asset) {
  const limits = zoneLimitsOf(asset)?.limits
  const names = new Map(listSensors(workspace, asset.id).map(({ id, name }) => [id, name]))
  return (verdict: StoredVerdict | null | undefined): Severity | null => {
    if (!limits || verdict?.velocity == null || verdict.operation === 'stopped') return null
    const { velocity, velocitySensorId } = verdict
    return {
      zone: zoneWithin(limits, velocity),
      sensor: names.get(velocitySensorId!)!,
      velocityMmPerS: velocity,
    }
  }
}

/** The measurements from one end of `period` to the other. */
export function within<Item extends { id: number }>(items: Item[], period: Period): Item[] {
  const ends = [period.fromId, period.toId].map((end) => items.findIndex(({ id }) => id === end))
  return ends.includes(-1) ? [] : items.slice(Math.min(...ends), Math.max(...ends) + 1)
}

/** The sensors that tell a model of a stop: vibration, or sound where there is nothing else. */
export function gradingSensors({ sensors }: Pick<Survey, 'sensors'>): Sensor[] {
  const vibration = sensors.filter(({ kind }) => kind === 'vibration')
  return vibration.length > 0 ? vibration : sensors
}
