import { readDiagnosis, saveDiagnosis } from '../../history/diagnoses.ts'
import { keptWaveformIds } from '../../history/kept-waveforms.ts'
import { loadWaveform } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { diagnose } from '../../health/diagnosis/diagnose.ts'
import type { MeasurementDiagnosis } from '../../vocabulary.ts'
import type { TaskContext } from '../jobs/job.ts'
import { premisesOf } from './premises.ts'

const SAMPLES_GONE = 'Only this record’s indicators were kept, so it cannot be diagnosed afresh.'

/**
 * Diagnoses each vibration and sound record of a measurement, or gives what was found before. A
 * long record takes a few tenths of a second, so the main process calls this through a job.
 */
export function diagnoseMeasurement(
  workspace: Workspace,
  measurementId: number,
): MeasurementDiagnosis {
  const { hash, records, ...asset } = premisesOf(workspace, measurementId)
  const known = readDiagnosis(workspace, measurementId, hash)
  if (known) return known

  const kept = keptWaveformIds(workspace, measurementId)
  const sensors = records.map(({ record: { id, sensor }, mounting, baseline }) => {
    if (!kept.includes(id)) {
      // What it showed while it had its samples stands, or a new baseline would clear the machine.
      const before = readDiagnosis(workspace, measurementId)?.sensors
      const { findings = [], impacts = null } = before?.find((one) => one.sensor === sensor) ?? {}
      return { sensor, rpm: asset.rpm, findings, impacts, limits: [SAMPLES_GONE] }
    }
    const diagnosis = diagnose(loadWaveform(workspace, id), {
      ...asset,
      mounting,
      baseline: baseline && {
        rpm: baseline.rpm,
        waveform: loadWaveform(workspace, baseline.waveformId),
      },
    })
    return { sensor, ...diagnosis }
  })
  saveDiagnosis(workspace, measurementId, hash, { sensors })
  return { sensors }
}

export const diagnoseTask = ({ workspace }: TaskContext, input: { measurementId: number }) =>
  diagnoseMeasurement(workspace, input.measurementId)
