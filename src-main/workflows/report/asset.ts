import { frameFacts } from '../../history/frame-history.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import { countInSpan, getMeasurement, otherReadingsOf } from '../../history/measurements.ts'
import { activeModels, type Model } from '../../history/models.ts'
import { getRun } from '../../history/runs.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, HealthReport, ModelQuality } from '../../reports/content.ts'
import { className, day, fileName } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { meaningOfRun, whyUnscored, zoneLimitsOf } from '../../vocabulary.ts'
import type { Summary } from '../health/summary.ts'
import { sensorTable, type SensorRow } from '../health/views.ts'
import { assetSummary, type AssetSummary } from '../plant/overview.ts'
import { logOf } from './log.ts'
import { spectraOf } from './spectra.ts'
import { standingOf, summaryOf } from './standing.ts'
import { thermogramsOf } from './thermogram.ts'
import { trendsOf } from './trends.ts'

/** Everything that the report of one graded asset says. */
export async function gatherAsset(
  workspace: Workspace,
  assetId: number,
  cover: Cover,
): Promise<HealthReport> {
  const { period } = cover
  const asset = assetSummary(workspace, assetId)
  const summary = summaryOf(workspace, assetId, period.to)
  if (asset.measurements === 0 || (period.to !== null && summary.lastId === null)) {
    throw nothingToReport(asset, period.to)
  }
  const { verdict } = summary
  const sensors = sensorTable(workspace, assetId, summary)
  const worstFirst = sensors.toSorted((a, b) => weightOf(b, summary) - weightOf(a, summary))
  const latestId = verdict.measurementId ?? summary.lastId
  const isWhole = period.from === null && period.to === null
  return {
    ...cover,
    ...standingOf(workspace, asset, summary, period.to),
    ...spectraOf(workspace, worstFirst, verdict),
    sources: verdict.sources,
    counts: isWhole
      ? { measurements: asset.measurements, undated: 0 }
      : countInSpan(workspace, assetId, period),
    latest: latestId === null ? null : latestOf(workspace, asset, latestId, verdict.sensor),
    sensors,
    zones: zoneLimitsOf(asset),
    trends: trendsOf(workspace, { assetId, summary, sensors: worstFirst, period }),
    thermograms: await thermogramsOf(workspace, { assetId, sensors, verdict, end: period.to }),
    log: logOf(workspace, assetId, period),
    models: activeModels(workspace, assetId).map((model) => qualityOf(workspace, model)),
  }
}

/** The worst sensor leads, or on a normal machine the one that the forecast or the overview follows. */
function weightOf({ id, name, level }: SensorRow, { verdict, forecast, trend }: Summary): number {
  const lead = verdict.sensor ?? forecast?.sensor
  const isLead = lead === undefined ? id === trend?.sensorId : name === lead
  return isLead ? Infinity : (level ?? 0)
}

function nothingToReport({ name, measurements }: AssetSummary, end: number | null): UserError {
  return measurements === 0
    ? new UserError(`"${name}" has no measurement to report on.`, 'Import some first.')
    : new UserError(
        `"${name}" has no dated measurement up to ${day(end!)}.`,
        'Choose a later period, or the whole history.',
      )
}

/** Of a route's many files, only the worst sensor's is named. A report is handed on, so without its folders. */
function latestOf(workspace: Workspace, asset: AssetSummary, id: number, worst: string | null) {
  const { time, spaced, file, rpm, load, waveforms } = getMeasurement(workspace, id)
  const { values, spectra } = otherReadingsOf(workspace, id)
  const frames = framesOfMeasurement(workspace, id).map((one) => frameFacts(workspace, one.id))
  const readings = [...waveforms, ...spectra, ...values, ...frames]
  const own = readings.filter(({ sensor }) => sensor === worst)
  const files = new Set((own.length > 0 ? own : [{ file }, ...readings]).map((one) => one.file))
  return {
    time: spaced ? null : time,
    files: [...files].filter(Boolean).map(fileName),
    rpm: rpm ?? asset.rpm,
    load,
  }
}

function qualityOf(workspace: Workspace, { runId, method, target }: Model): ModelQuality {
  const { startedAt, outcome } = getRun(workspace, runId)
  const { classes, classCounts, sensors, results } = outcome!
  return {
    target,
    method,
    classCounts,
    sensors,
    meaning: meaningOfRun(outcome!),
    isUnscored: whyUnscored(outcome!) !== null,
    results,
    trainedAt: startedAt,
    classes: classes.map(className),
  }
}
