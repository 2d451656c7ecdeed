import { recordOf } from '../history/measurements.ts'
import { toCsv } from '../reports/csv.ts'
import { combineAnswers, storedAnswers } from './assessment.ts'
import type { TaskContext } from './jobs/job.ts'
import { velocityOf } from './severity.ts'
import { surveyAsset } from './survey.ts'

/** A row for each measurement: its labels, the models' answers and each sensor's indicators. */
export function exportTable({ workspace }: TaskContext, { assetId }: { assetId: number }) {
  const { asset, sensors, measurements } = surveyAsset(workspace, assetId)
  const answersFor = storedAnswers(workspace, assetId)
  const rows = measurements.map((measurement) => {
    const { id, time, spaced, file, rpm, load, group, severity } = measurement
    const assessed = combineAnswers(answersFor(id) ?? {}, severity)
    const indicators = sensors.flatMap(({ name, unit, kind }) => {
      const record = recordOf(measurement, name)
      const velocity = record && velocityOf(record, rpm ?? asset.rpm)
      return [
        [`${name} RMS (${unit})`, record?.rms],
        [`${name} peak (${unit})`, record?.peak],
        [`${name} kurtosis`, record?.kurtosis],
        ...(kind === 'vibration' ? [[`${name} velocity RMS (mm/s)`, velocity]] : []),
        [`${name} flaw`, record?.flaw],
      ]
    })
    return {
      asset: asset.name,
      simulated: asset.simulated,
      file,
      time: time === null ? null : new Date(time).toISOString(),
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
      ...Object.fromEntries(indicators),
    }
  })
  return { rows: rows.length, csv: toCsv(rows) }
}
