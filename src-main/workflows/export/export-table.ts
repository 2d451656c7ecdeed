import { velocityOf } from '../../health/limits.ts'
import { listFrames } from '../../history/frames.ts'
import { recordOf } from '../../history/measurements.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toCsv } from '../../reports/csv.ts'
import { fileName } from '../../reports/wording.ts'
import { combineAnswers, storedAnswers } from '../assess/assessment.ts'
import type { TaskContext } from '../jobs/job.ts'
import { mountingsOf } from '../set-up/mounting.ts'
import { surveyAsset } from '../survey.ts'
import { readingColumns } from './reading-columns.ts'

type Request = { assetId: number }

export function exportTable({ workspace }: TaskContext, { assetId }: Request) {
  const rows = tableRows(workspace, assetId)
  return { rows: rows.length, csv: toCsv(rows) }
}

export async function exportWorkbook({ workspace }: TaskContext, { assetId }: Request) {
  const { toXlsx } = await import('../../reports/xlsx.ts')
  const rows = tableRows(workspace, assetId)
  return { rows: rows.length, xlsx: (await toXlsx('Measurements', rows)).toString('base64') }
}

/** A row for each measurement: its labels, the models' answers and each sensor's indicators. */
function tableRows(workspace: Workspace, assetId: number): Record<string, unknown>[] {
  const { asset, sensors, measurements } = surveyAsset(workspace, assetId)
  const answersFor = storedAnswers(workspace, assetId)
  const settings = plantSettings(workspace)
  const cameras = Map.groupBy(
    listFrames(workspace, assetId).filter(({ radiometric }) => radiometric),
    ({ sensor }) => sensor,
  )
  const framesBy = [...cameras].map(([name, frames]) => ({
    name,
    byMeasurement: new Map(frames.map((frame) => [frame.measurementId, frame])),
  }))
  const readingCells = readingColumns(workspace, assetId)
  const mountingOf = mountingsOf(workspace, assetId)
  const mounted = sensors.map((sensor) => ({ ...sensor, ...mountingOf(sensor.name) }))
  return measurements.map((measurement) => {
    const { id, time, spaced, file, rpm, load, group, severity } = measurement
    const assessed = combineAnswers(answersFor(id) ?? {}, { severity, grade: null }, settings)
    const indicators = mounted.flatMap(({ name, unit, kind, shaftRatio }) => {
      const record = recordOf(measurement, name)
      const velocity =
        record && velocityOf(record, { rpm: record.rpm ?? asset.rpm, shaftRatio }).velocityMmPerS
      return [
        [`${name} RMS (${unit})`, record?.rms],
        [`${name} peak (${unit})`, record?.peak],
        [`${name} kurtosis`, record?.kurtosis],
        ...(kind === 'vibration' ? [[`${name} velocity RMS (mm/s)`, velocity]] : []),
        [`${name} flaw`, record?.flaw],
      ]
    })
    const temperatures = framesBy.flatMap(({ name, byMeasurement }) => [
      [`${name} hottest (°C)`, byMeasurement.get(id)?.maxC],
      [`${name} mean (°C)`, byMeasurement.get(id)?.meanC],
    ])
    return {
      asset: asset.name,
      simulated: asset.simulated,
      file: file && fileName(file),
      time: time === null ? null : new Date(time),
      'time from': time === null ? null : spaced ? 'stated interval' : 'clock',
      ...{ rpm, load, group },
      stopped: measurement.stopped,
      excluded: measurement.excluded,
      level: measurement.level,
      'level origin': measurement.levelOrigin,
      condition: measurement.condition,
      'assessed level': assessed.level,
      'assessed condition': assessed.condition,
      confidence: assessed.confidence,
      zone: severity?.zone,
      ...Object.fromEntries([...indicators, ...temperatures]),
      verdict: measurement.verdict?.level,
      ...readingCells(id),
    }
  })
}
