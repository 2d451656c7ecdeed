import { getAsset, listSensors } from '../../history/assets.ts'
import { latestRecorded } from '../../history/health/readings.ts'
import { getMeasurement, recordOf } from '../../history/measurements.ts'
import { updateVelocities } from '../../history/outdated-velocities.ts'
import type { Workspace } from '../../history/workspace.ts'
import { UserError } from '../../user-error.ts'
import { zoneLimitsOf, type MeasurementDiagnosis } from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'
import { analysedChannel } from './channel.ts'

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
      `"${asset.name}" has no waveform of vibration or sound, which a diagnosis needs.`,
      'Import or record one first.',
    )
  }
  const { sensors } = await diagnose(measurementId)
  updateVelocities(workspace, { assetId, measurementId })
  const mountingOf = mountingsOf(workspace, assetId)
  const measurement = getMeasurement(workspace, measurementId)
  const zoneLimits = zoneLimitsOf(asset)?.limits
  const channels = listSensors(workspace, assetId).flatMap(({ name, unit }) => {
    const [record, diagnosis] = [
      recordOf(measurement, name),
      sensors.find(({ sensor }) => sensor === name),
    ]
    if (!record || !diagnosis) return []
    return analysedChannel({ ...record, unit }, diagnosis, {
      rpm: record.rpm ?? asset.rpm,
      shaftRatio: mountingOf(name).shaftRatio,
      zoneLimits,
    })
  })
  const { file, time } = measurement
  return { measurementId, file, time, simulated: asset.simulated, channels }
}
