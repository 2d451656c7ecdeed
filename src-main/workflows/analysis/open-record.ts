import { getAsset } from '../../history/assets.ts'
import { keptRecord } from '../../history/browse.ts'
import { getMeasurement, loadSpectrum, loadWaveform } from '../../history/measurements.ts'
import { otherReadingsOf, recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { mountingsOf } from '../set-up/mounting.ts'

/** One sensor's record in one measurement. */
export interface RecordRequest {
  measurementId: number
  sensor: string
}

/** Integration would swell what lies below its corner, which leaves room for a cage's line. */
const CORNER_ORDER = 0.3
const [LOWEST_CORNER_HZ, UNKNOWN_SPEED_CORNER_HZ, HIGHEST_CORNER_HZ] = [2, 5, 10]

/** The record with its samples, and the corner of the high-pass that integrating it needs. */
export function openRecord(workspace: Workspace, { measurementId, sensor }: RecordRequest) {
  const measurement = getMeasurement(workspace, measurementId)
  const summary = recordOf(measurement, sensor)
  if (!summary && openSpectrum(workspace, { measurementId, sensor })) {
    throw new UserError(
      `"${sensor}" gave a spectrum here, and no waveform.`,
      'See the spectrum, or choose another measurement.',
    )
  }
  if (!summary) {
    throw new UserError(
      `This measurement has no record from "${sensor}".`,
      'Choose another sensor.',
    )
  }
  if (!keptRecord(workspace, measurementId, sensor)) {
    throw new UserError(
      'The samples of this record are no longer kept, only its overall values.',
      'Choose a later measurement.',
    )
  }
  return {
    ...loadWaveform(workspace, summary.id),
    ...shaftOf(workspace, measurement.assetId, summary),
  }
}

/** The same for a spectrum that an instrument worked out, or null where the sensor gave none. */
export function openSpectrum(workspace: Workspace, { measurementId, sensor }: RecordRequest) {
  const measurement = getMeasurement(workspace, measurementId)
  if (recordOf(measurement, sensor)) return null
  const summary = otherReadingsOf(workspace, measurementId).spectra.find(
    (one) => one.sensor === sensor,
  )
  if (!summary) return null
  return {
    ...loadSpectrum(workspace, summary.id),
    ...shaftOf(workspace, measurement.assetId, summary),
  }
}

function shaftOf(
  workspace: Workspace,
  assetId: number,
  reading: { sensor: string; rpm: number | null },
) {
  const rpm = reading.rpm ?? getAsset(workspace, assetId).rpm
  const { shaftRatio } = mountingsOf(workspace, assetId)(reading.sensor)
  const shaftHz = rpm ? (shaftRatio * rpm) / 60 : null
  const wantedHz = shaftHz ? Math.floor(CORNER_ORDER * shaftHz) : UNKNOWN_SPEED_CORNER_HZ
  return { shaftHz, cornerHz: Math.min(HIGHEST_CORNER_HZ, Math.max(LOWEST_CORNER_HZ, wantedHz)) }
}
