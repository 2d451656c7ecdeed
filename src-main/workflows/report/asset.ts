import { clockTimeOf } from '../../health/reading.ts'
import { frameFacts } from '../../history/frame-history.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import { activeModels, type Model } from '../../history/models.ts'
import { getRun } from '../../history/runs.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Cover, HealthReport, ModelQuality } from '../../reports/content.ts'
import { className, day, fileName } from '../../reports/wording.ts'
import { UserError } from '../../user-error.ts'
import { camerasOf } from './cameras.ts'
import { isInPeriod } from './cover.ts'
import { logOf } from './log.ts'
import { spectraOf } from './spectra.ts'
import { judgeAt, standingOf } from './standing.ts'
import { thermogramOf } from './thermogram.ts'
import { trendsOf } from './trends.ts'
import { comparisonOf, valuesOf, zonesText } from './values.ts'

/** Everything that one asset's report says. */
export async function gatherAsset(
  workspace: Workspace,
  assetId: number,
  cover: Cover,
): Promise<HealthReport> {
  const { period } = cover
  const judged = judgeAt(workspace, assetId, period.to)
  const { whole, history, verdict } = judged
  const { asset, measurements } = history
  if (measurements.length === 0) throw nothingToReport(whole, period.to)

  const shown = measurements.filter((one) => isInPeriod(clockTimeOf(one), period))
  const undated = isInPeriod(null, period)
    ? []
    : whole.measurements.filter((one) => clockTimeOf(one) === null)
  const latest = measurements.find(({ id }) => id === verdict.measurementId) ?? measurements.at(-1)!
  const comparison = comparisonOf(history, latest)
  const cameras = camerasOf(workspace, history)
  const log = logOf(workspace, assetId, period)
  const thermograms = []
  for (const camera of cameras) thermograms.push(await thermogramOf(workspace, camera, verdict))
  return {
    ...cover,
    ...standingOf(workspace, asset, judged),
    ...spectraOf(workspace, history, comparison, verdict),
    ...{ log, thermograms },
    sources: verdict.sources,
    counts: { measurements: shown.length, undated: undated.length },
    latest: { files: filesOf(workspace, latest), rpm: latest.rpm ?? asset.rpm, load: latest.load },
    trends: trendsOf(workspace, { history, verdict, shown, cameras, events: log.events }),
    values: comparison && valuesOf(history, comparison),
    zones: zonesText(asset, comparison?.latest.rpm ?? asset.rpm),
    models: activeModels(workspace, assetId).map((model) => qualityOf(workspace, model)),
  }
}

function nothingToReport({ asset, measurements }: GradedHistory, end: number | null): UserError {
  return measurements.length === 0
    ? new UserError(`"${asset.name}" has no measurement to report on.`, 'Import some first.')
    : new UserError(
        `"${asset.name}" has no dated measurement up to ${day(end!)}.`,
        'Choose a later period, or the whole history.',
      )
}

/** A report is handed on, so it leaves out the user's folders. */
function filesOf(workspace: Workspace, { id, file }: Graded): string {
  const pictures = framesOfMeasurement(workspace, id).map((one) => frameFacts(workspace, one.id))
  const files = new Set([file, ...pictures.map((picture) => picture.file)])
  return [...files].filter(Boolean).map(fileName).join(', ')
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
