import { getAsset, listSensors } from '../../history/assets.ts'
import { gradesOfMeasurements } from '../../history/health/grades.ts'
import { getMeasurement, recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { MeasurementDiagnosis } from '../../vocabulary.ts'
import { waveformAnalyser } from '../health/waveforms.ts'
import type { TaskContext } from '../jobs/job.ts'

/**
 * Diagnoses each vibration and sound record of a measurement against the engine's baseline, or gives
 * what grading found. A long record takes a few tenths of a second, so the main process asks for
 * `onlyKnown`, which gives null where there is work to do. Nothing is stored.
 */
export function diagnoseMeasurement(
  workspace: Workspace,
  measurementId: number,
): MeasurementDiagnosis
export function diagnoseMeasurement(
  workspace: Workspace,
  measurementId: number,
  onlyKnown: true,
): MeasurementDiagnosis | null
export function diagnoseMeasurement(
  workspace: Workspace,
  measurementId: number,
  onlyKnown = false,
) {
  const measurement = getMeasurement(workspace, measurementId)
  const asset = getAsset(workspace, measurement.assetId)
  const { diagnosisOf } = waveformAnalyser(workspace, asset)
  const grades = gradesOfMeasurements(workspace, [measurementId])
  const sensors = []
  for (const sensor of listSensors(workspace, asset.id)) {
    const record = recordOf(measurement, sensor.name)
    if (!record) continue
    const grade = grades.find(({ sensorId }) => sensorId === sensor.id)
    const rpm = grade?.duty.speedUnit === 'Hz' ? null : (record.rpm ?? asset.rpm)
    const diagnosis = diagnosisOf(record.id, sensor, {
      rpm,
      baselineId: grade?.baselineId ?? null,
      onlyKnown,
    })
    if (!diagnosis) return null
    sensors.push({ sensor: sensor.name, ...diagnosis })
  }
  return { sensors }
}

export const diagnoseTask = ({ workspace }: TaskContext, input: { measurementId: number }) =>
  diagnoseMeasurement(workspace, input.measurementId)
