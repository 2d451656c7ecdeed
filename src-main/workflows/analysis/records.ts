import { getAsset, listSensors, type Asset } from '../../history/assets.ts'
import { keptRecord } from '../../history/browse.ts'
import { getMeasurement, recordOf, type WaveformSummary } from '../../history/measurements.ts'
import { readTachometer, speedOriginOf } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { zoneLimitsOf } from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'
import { severityBandHz, velocityOf, zoneWithin } from '../severity.ts'
import { cautionsOf } from './cautions.ts'
import { markersOf } from './markers.ts'
import { recordedQuantity } from './shown-as.ts'
import { overallOf } from './waveform.ts'

/** What is known of a measurement's vibration and sound records without reading their samples. */
export function recordsOf(workspace: Workspace, measurementId: number) {
  const asset = getAsset(workspace, getMeasurement(workspace, measurementId).assetId)
  readTachometer(workspace, asset.id)
  const measurement = getMeasurement(workspace, measurementId)
  const rpm = measurement.rpm ?? asset.rpm
  const mountingOf = mountingsOf(workspace, asset.id)

  const records = listSensors(workspace, asset.id).flatMap(({ name, kind, unit }) => {
    const summary = recordOf(measurement, name)
    if (!summary) return []
    const { rateHz, flaw } = summary
    const mounting = mountingOf(name)
    const facts = {
      kind,
      unit,
      flaw,
      seconds: summary.sampleCount / rateHz,
      kept: keptRecord(workspace, measurementId, name) !== undefined,
      shaftHz: rpm === null ? null : (mounting.shaftRatio * rpm) / 60,
    }
    const quantity = recordedQuantity(unit)
    return {
      ...facts,
      sensor: name,
      rateHz,
      quantity,
      direction: mounting.direction,
      shaftRatio: mounting.shaftRatio,
      /** In the sensor's unit. */
      overall: overallOf(summary),
      severity: quantity && severityOfRecord(asset, summary, rpm),
      markers: rpm ? markersOf(mounting, rpm) : [],
      cautions: cautionsOf(facts),
    }
  })
  const origin = speedOriginOf(workspace, measurementId)
  const stated = measurement.rpm === null ? ('asset' as const) : ('measurement' as const)
  return { measurementId, rpm, speedOrigin: origin ?? stated, records }
}

function severityOfRecord(asset: Asset, summary: WaveformSummary, rpm: number | null) {
  const bandHz = severityBandHz(rpm)
  const velocityMmPerS = velocityOf(summary, rpm)
  const zones = zoneLimitsOf(asset)
  const facts = { bandHz, velocityMmPerS, zones }
  const without = (obstacle: string) => ({ ...facts, zone: null, obstacle })
  if (rpm === 0) return without('the machine was stopped')
  if (summary.flaw) return without(`the record is ${summary.flaw}`)
  if (summary.rateHz < 2 * bandHz[1]) return without('the sample rate is too low for the band')
  if (velocityMmPerS === null) return without('the record is too short for the band')
  if (!zones) return without('the ISO class is not set')
  return { ...facts, zone: zoneWithin(zones.limits, velocityMmPerS), obstacle: null }
}
