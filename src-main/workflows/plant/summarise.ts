import { countUnassessed } from '../../history/unassessed.ts'
import { outdatedAssets, revisionOf, storeDigests } from '../../history/digests.ts'
import { writeLog } from '../../history/log.ts'
import { readTachometer } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import { TARGETS } from '../../vocabulary.ts'
import { answerSheet } from '../assess/assessment-view.ts'
import { forecastOf } from '../verdict/forecast.ts'
import { gradeHistory, type GradedHistory } from '../verdict/grade.ts'
import type { TaskContext } from '../jobs/job.ts'
import { changeLabels, type LabelChange } from '../label/label-change.ts'
import { labelSheet, stopsOf } from '../label/label-view.ts'
import { readinessOf } from '../train/readiness.ts'
import { surveyAsset } from '../survey.ts'
import { thermalTimeline } from '../thermal/trend.ts'
import { verdictOf } from '../verdict/verdict.ts'
import { clockTimeOf } from '../verdict/rule.ts'
import { presentLife } from '../verdict/vibration.ts'
import { smallTrend } from './small-trend.ts'
import { SHORT_HISTORY, withoutVerdict, type Summary } from './summary.ts'

/** A model catches up on this many measurements in a few seconds. More wait to be asked for. */
const MOST_ASSESSED = 3000

/** Brings the digests of these assets up to date, or those of every asset. */
export async function summarise(context: TaskContext, { assetIds }: { assetIds?: number[] }) {
  const { workspace, progress } = context
  const outdated = outdatedAssets(workspace).filter((id) => assetIds?.includes(id) ?? true)
  for (const [at, assetId] of outdated.entries()) {
    progress({ stage: 'Bringing verdicts up to date', share: at / outdated.length })
    // It may have been deleted, or seen to by another process.
    if (!outdatedAssets(workspace).includes(assetId)) continue
    let revision = revisionOf(workspace, assetId)
    try {
      readTachometer(workspace, assetId)
      await assessNewer(workspace, assetId)
      revision = revisionOf(workspace, assetId)
      storeDigests(workspace, assetId, revision, digestsOf(workspace, assetId))
    } catch (error) {
      const { reason, remedy } = toFailure(error)
      if ((error as NodeJS.ErrnoException).code) throw error
      // One asset's trouble must not cost the others their verdicts.
      if (!remedy) writeLog(workspace.folder, `${(error as Error).stack}`)
      const summary = withoutVerdict(`No verdict could be worked out. ${reason} ${remedy ?? ''}`)
      storeDigests(workspace, assetId, revision, { summary })
    }
  }
}

/** A change that needs the whole of a long history, with the digests that follow from it. */
export function regrade(context: TaskContext, change: LabelChange) {
  context.progress({ stage: 'Finding the levels', share: 0 })
  changeLabels(context.workspace, change)
  return summarise(context, { assetIds: [change.assetId] })
}

/** Where the model cannot answer, the verdict says that it plays no part. */
async function assessNewer(workspace: Workspace, assetId: number) {
  const waiting = countUnassessed(workspace, assetId)
  if (waiting === 0 || waiting > MOST_ASSESSED) return
  await import('../assess/assess.ts')
    .then(({ catchUp }) => catchUp({ workspace, progress() {} }, assetId))
    .catch((error) => writeLog(workspace.folder, `Assessing: ${toFailure(error).reason}`))
}

function digestsOf(workspace: Workspace, assetId: number) {
  const survey = surveyAsset(workspace, assetId)
  const history = gradeHistory(workspace, survey)
  const summary = summaryOf(workspace, history)
  if (survey.measurements.length <= SHORT_HISTORY) return { summary }
  return {
    summary,
    sheet: labelSheet(workspace, survey),
    stops: stopsOf(survey),
    answers: answerSheet(history.measurements),
    readiness: Object.fromEntries(TARGETS.map((one) => [one, readinessOf(workspace, survey, one)])),
    timeline: thermalTimeline(workspace, { assetId }),
  }
}

function summaryOf(workspace: Workspace, history: GradedHistory): Summary {
  const { measurements, sensors } = history
  const verdict = verdictOf(workspace, history)
  const { all, last } = presentLife(history)
  const [newest, round] = [measurements.at(-1), sensors.length > 0 ? last : all.at(-1)]
  return {
    labelled: measurements.filter(({ level, condition }) => (level ?? condition) !== null).length,
    lastMeasured: newest ? clockTimeOf(newest) : null,
    lastRound: round ? clockTimeOf(round) : null,
    unmeasured: !round,
    verdict,
    forecast: forecastOf(history, verdict.level),
    trend: smallTrend(workspace, history, verdict),
  }
}
