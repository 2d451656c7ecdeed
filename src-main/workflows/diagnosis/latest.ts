import { getAsset } from '../../history/assets.ts'
import { latestRecorded } from '../../history/diagnoses.ts'
import { getMeasurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { zoneLimitsOf, type MeasurementDiagnosis } from '../../vocabulary.ts'
import { analysedChannel } from './channel.ts'
import { premisesOf } from './premises.ts'

/** As `analyseFile`, for an asset's latest vibration or sound, with its set-up and baseline. */
export async function analyseLatest(
  workspace: Workspace,
  assetId: number,
  diagnose: (measurementId: number) => MeasurementDiagnosis | Promise<MeasurementDiagnosis>,
) {
  const asset = getAsset(workspace, assetId)
  const measurementId = latestRecorded(workspace, assetId)
  if (measurementId === null) {
    throw new UserError(
      `"${asset.name}" has no vibration or sound measurement.`,
      'Import or record one first.',
    )
  }
  const { sensors } = await diagnose(measurementId)
  const { rpm, records } = premisesOf(workspace, measurementId)
  const zoneLimits = zoneLimitsOf(asset)?.limits
  const channels = records.flatMap(({ record, unit }) =>
    sensors
      .filter(({ sensor }) => sensor === record.sensor)
      .map((diagnosis) => analysedChannel({ ...record, unit }, diagnosis, { rpm, zoneLimits })),
  )
  const { file, time } = getMeasurement(workspace, measurementId)
  return { measurementId, file, time, simulated: asset.simulated, channels }
}
