import { velocityOf, zoneWithin } from '../../health/limits.ts'
import { getAsset, listSensors } from '../../history/assets.ts'
import { latestWith } from '../../history/browse.ts'
import { getMeasurement, recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { convertWaveform } from '../../signal/convert.ts'
import { indicators } from '../../signal/indicators.ts'
import { zoneLimitsOf, type Capture } from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'

export type PointReading = ReturnType<typeof readPoint>

/** What the one waveform of a capture reads, beside its sensor's last stored reading. */
export function readPoint(workspace: Workspace, assetId: number, capture: Capture) {
  const asset = getAsset(workspace, assetId)
  const [given] = capture.waveforms
  const sensor = listSensors(workspace, assetId).find(
    ({ name }) => name.toLowerCase() === given.sensor.toLowerCase(),
  )
  const waveform = sensor ? convertWaveform(given, sensor) : given
  const { shaftRatio } = mountingsOf(workspace, assetId)(waveform.sensor)

  function figures(record: ReturnType<typeof indicators>, rpm: number | null) {
    const limits = zoneLimitsOf(asset)?.limits
    const { velocityMmPerS } = velocityOf(record, { rpm: rpm ?? asset.rpm, shaftRatio })
    const zone = limits && velocityMmPerS !== null ? zoneWithin(limits, velocityMmPerS) : null
    return { rms: record.rms, flaw: record.flaw, velocityMmPerS, zone }
  }

  const lastId = latestWith(workspace, assetId, waveform.sensor)
  const last = lastId === undefined ? undefined : getMeasurement(workspace, lastId)
  const lastRecord = last && recordOf(last, waveform.sensor)
  return {
    unit: waveform.unit,
    now: figures(indicators(waveform), capture.rpm),
    last: lastRecord
      ? { ...figures(lastRecord, lastRecord.rpm), time: last.spaced ? null : last.time }
      : null,
  }
}
