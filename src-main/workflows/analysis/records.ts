import { velocityOf, zoneWithin, type Speed } from '../../health/limits.ts'
import { getAsset, listSensors, type Asset } from '../../history/assets.ts'
import { keptRecord } from '../../history/browse.ts'
import {
  getMeasurement,
  otherReadingsOf,
  recordOf,
  type SpectrumSummary,
  type WaveformSummary,
} from '../../history/measurements.ts'
import { updateVelocities } from '../../history/outdated-velocities.ts'
import { readTachometer, speedOriginOf } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { zoneLimitsOf, type Unit } from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'
import { cautionsOf } from './cautions.ts'
import { markersOf } from './markers.ts'
import { recordedQuantity } from './shown-as.ts'
import { overallOf } from './waveform.ts'

/** What is known of a measurement's records, spectra and values without reading any samples. */
export function recordsOf(workspace: Workspace, measurementId: number) {
  const asset = getAsset(workspace, getMeasurement(workspace, measurementId).assetId)
  readTachometer(workspace, asset.id)
  updateVelocities(workspace, { assetId: asset.id, measurementId })
  const measurement = getMeasurement(workspace, measurementId)
  const { values, spectra } = otherReadingsOf(workspace, measurementId)
  const mountingOf = mountingsOf(workspace, asset.id)
  const origin = speedOriginOf(workspace, measurementId)

  const ofWaveform = (summary: WaveformSummary, unit: Unit, speed: Speed) => ({
    holds: 'waveform' as const,
    unit,
    flaw: summary.flaw,
    rateHz: summary.rateHz,
    seconds: summary.sampleCount / summary.rateHz,
    kept: keptRecord(workspace, measurementId, summary.sensor) !== undefined,
    /** In `unit`. */
    overall: overallOf(summary),
    severity: recordedQuantity(unit) && severityOfRecord(asset, summary, speed),
  })

  const records = listSensors(workspace, asset.id).flatMap(({ name, kind, unit }) => {
    const summary = recordOf(measurement, name) ?? spectra.find(({ sensor }) => sensor === name)
    if (!summary) return []
    const rpm = summary.rpm ?? asset.rpm
    const mounting = mountingOf(name)
    const speed = { rpm, shaftRatio: mounting.shaftRatio }
    const facts = {
      ...('lineCount' in summary ? ofSpectrum(summary) : ofWaveform(summary, unit, speed)),
      kind,
      shaftHz: rpm === null ? null : (mounting.shaftRatio * rpm) / 60,
    }
    return {
      ...facts,
      sensor: name,
      /** Null unless it was taken after its measurement began. */
      laterTime: summary.time === measurement.time ? null : summary.time,
      rpm,
      speedOrigin: origin ?? (summary.rpm === null ? ('asset' as const) : ('measurement' as const)),
      quantity: recordedQuantity(facts.unit),
      direction: mounting.direction,
      shaftRatio: mounting.shaftRatio,
      markers: rpm ? markersOf(mounting, rpm) : [],
      cautions: cautionsOf(facts),
    }
  })
  return { measurementId, records, values }
}

/** With the rate and length of the shortest waveform that would give its lines. */
const ofSpectrum = ({ unit, firstHz, stepHz, lineCount, rms }: SpectrumSummary) => ({
  holds: 'spectrum' as const,
  unit,
  flaw: rms === 0 ? ('flat' as const) : null,
  rateHz: 2 * (firstHz + stepHz * (lineCount - 1)),
  seconds: 1 / stepHz,
  kept: true,
  overall: { rms, peak: null, crestFactor: null, kurtosis: null },
  severity: null,
})

function severityOfRecord(asset: Asset, summary: WaveformSummary, speed: Speed) {
  const { bandHz, velocityMmPerS } = velocityOf(summary, speed)
  const zones = zoneLimitsOf(asset)
  const facts = { bandHz, velocityMmPerS, zones }
  const without = (obstacle: string) => ({ ...facts, zone: null, obstacle })
  if (speed.rpm === 0) return without('the machine was stopped')
  if (summary.flaw) return without(`the record is ${summary.flaw}`)
  if (summary.rateHz < 2 * bandHz[1]) return without('the sample rate is too low for the band')
  if (velocityMmPerS === null) return without('the record is too short for the band')
  if (!zones) return without('the ISO class is not set')
  return { ...facts, zone: zoneWithin(zones.limits, velocityMmPerS), obstacle: null }
}
