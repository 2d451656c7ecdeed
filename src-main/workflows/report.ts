import { win32 } from 'node:path'
import { loadWaveform, recordOf, type WaveformSummary } from '../history/measurements.ts'
import { activeModels, type Model } from '../history/models.ts'
import { getRun } from '../history/runs.ts'
import type { Workspace } from '../history/workspace.ts'
import { indexOfLargest, median } from '../learning/statistics.ts'
import type { HealthReport, ModelQuality, SpectrumLine } from '../reports/content.ts'
import { renderReport } from '../reports/pdf.ts'
import { className } from '../reports/wording.ts'
import { plotPoints } from '../signal/plot-points.ts'
import { amplitudeSpectrum } from '../signal/spectrum.ts'
import { UserError } from '../user-error.ts'
import { catchUp } from './assess.ts'
import { gradeHistory, type GradedHistory } from './grade.ts'
import type { TaskContext } from './jobs/job.ts'
import { gradingSensors, usableSensors } from './sensors.ts'
import { velocityOf } from './severity.ts'
import { surveyAsset, within, type Surveyed } from './survey.ts'
import { timeAxis } from './time-axis.ts'
import { verdictOf } from './verdict.ts'

/** About one for each point of a printed plot's width. */
const BUCKETS = 450

export async function createReport(context: TaskContext, { assetId }: { assetId: number }) {
  await catchUp(context, assetId)
  context.progress({ stage: 'Writing the report', share: 0 })
  const report = gatherReport(context.workspace, assetId)
  const pdf = await renderReport(report)
  return { level: report.verdict.level, action: report.verdict.action, pdf: pdf.toString('base64') }
}

function gatherReport(workspace: Workspace, assetId: number): HealthReport {
  const survey = gradeHistory(workspace, surveyAsset(workspace, assetId))
  const { asset, measurements, clustering } = survey
  if (survey.sensors.length === 0) {
    throw new UserError(
      `"${asset.name}" has no vibration or sound to report on.`,
      'Import some first.',
    )
  }
  const verdict = verdictOf(workspace, survey)
  const latest = measurements.find(({ id }) => id === verdict.measurementId) ?? measurements.at(-1)!
  const baseline = clustering?.baseline
    ? within(measurements, clustering.baseline).filter(
        ({ stopped, excluded }) => !stopped && !excluded,
      )
    : []
  const rpm = latest.rpm ?? asset.rpm
  const readings = survey.sensors.map(({ name, unit }) => {
    const record = recordOf(latest, name)
    const usual = baseline.flatMap((one) => recordOf(one, name) ?? []).filter(({ flaw }) => !flaw)
    return {
      sensor: name,
      unit,
      latest: record ? { ...record, velocityMmPerS: velocityOf(record, rpm) } : null,
      baselineRms: usual.length > 0 ? median(usual.map(({ rms }) => rms)) : null,
    }
  })

  // The plots follow the sensor that had risen most when it last worked.
  const graded = gradingSensors(survey)
  const upToLatest = measurements.slice(0, measurements.indexOf(latest) + 1)
  const rises = graded.map(({ name }) => {
    const last = upToLatest.findLast((one) => usableSensors(one, survey).includes(name))
    return last ? recordOf(last, name)!.rms / (survey.running.rms[name] ?? Infinity) : -1
  })
  const { name: sensor, unit } = graded[indexOfLargest(rises)]
  const spectrum = (one: Surveyed | undefined) =>
    spectrumOf(workspace, one && recordOf(one, sensor))
  return {
    ...{ asset, verdict, readings, rpm },
    issued: Date.now(),
    measurements: measurements.length,
    measuredAt: latest.spaced ? null : latest.time,
    // A report is handed on, so it leaves out the user's folders.
    file: latest.file && win32.basename(latest.file),
    severity: latest.severity,
    plotted: { sensor, unit },
    trend: trendOf(survey, sensor),
    spectra: { latest: spectrum(latest), baseline: spectrum(baseline[baseline.length >> 1]) },
    models: activeModels(workspace, assetId).map((model) => qualityOf(workspace, model)),
  }
}

function trendOf(survey: GradedHistory, sensor: string): HealthReport['trend'] {
  const { positions, ...axis } = timeAxis(survey.measurements)

  const points = survey.measurements.flatMap((measurement, at) => {
    const record = recordOf(measurement, sensor)
    if (!record || measurement.excluded) return []
    return [{ x: positions[at], rms: record.rms, level: measurement.grade?.level ?? null }]
  })
  const kept = plotPoints(
    points.map(({ rms }) => rms),
    BUCKETS,
  )
  return { axis, points: kept.map((at) => points[at]) }
}

function spectrumOf(
  workspace: Workspace,
  record: WaveformSummary | undefined,
): SpectrumLine | null {
  if (!record) return null
  const { samples, rateHz } = loadWaveform(workspace, record.id)
  const { stepHz, amplitudes, averages } = amplitudeSpectrum(samples, rateHz)
  const points = plotPoints(amplitudes, BUCKETS).map((line): [number, number] => [
    line * stepHz,
    amplitudes[line],
  ])
  return { stepHz, averages, points }
}

function qualityOf(workspace: Workspace, { runId, method, target }: Model): ModelQuality {
  const { startedAt, outcome } = getRun(workspace, runId)
  const { classes, classCounts, sensors, meaning, results } = outcome!
  return {
    ...{ target, method, classCounts, sensors, meaning, results },
    trainedAt: startedAt,
    classes: classes.map(className),
  }
}
