import { getAsset, listSensors } from '../../history/assets.ts'
import { latestWith } from '../../history/measurement-stream.ts'
import { getMeasurement, recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { convertWaveform } from '../../signal/convert.ts'
import { indicators } from '../../signal/indicators.ts'
import type { Capture } from '../../vocabulary.ts'
import { severityOf, velocityOf } from '../severity.ts'

export type PointReading = ReturnType<typeof readPoint>

/** What the one waveform of a capture reads, beside its sensor's last stored reading. */
export function readPoint(workspace: Workspace, assetId: number, capture: Capture) {
  const asset = getAsset(workspace, assetId)
  const [given] = capture.waveforms
  const sensor = listSensors(workspace, assetId).find(
    ({ name }) => name.toLowerCase() === given.sensor.toLowerCase(),
  )
  const waveform = sensor ? convertWaveform(given, sensor) : given

  function figures(record: ReturnType<typeof indicators>, rpm: number | null) {
    const named = { ...record, sensor: waveform.sensor }
    return {
      rms: record.rms,
      flaw: record.flaw,
      velocityMmPerS: velocityOf(named, rpm ?? asset.rpm),
      zone: severityOf(asset, { rpm, waveforms: [named] })?.zone ?? null,
    }
  }

  const lastId = latestWith(workspace, assetId, waveform.sensor)
  const last = lastId === undefined ? undefined : getMeasurement(workspace, lastId)
  const lastRecord = last && recordOf(last, waveform.sensor)
  return {
    unit: waveform.unit,
    now: figures(indicators(waveform), capture.rpm),
    last: lastRecord
      ? { ...figures(lastRecord, last.rpm), time: last.spaced ? null : last.time }
      : null,
  }
}
