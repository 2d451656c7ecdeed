import { listCases } from '../../history/cases.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import { issueReport } from '../../history/reports.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { ReportOptions } from '../../reports/options.ts'
import { renderSurveyReport, SURVEY_TITLE, type SurveyEntry } from '../../reports/survey-pdf.ts'
import { UserError } from '../../user-error.ts'
import { storedSummary } from '../health/stored.ts'
import { updateHealth } from '../health/update.ts'
import type { TaskContext } from '../jobs/job.ts'
import { coverOf } from '../report/cover.ts'
import { thermogramOf } from '../report/thermogram.ts'
import { examineFrame } from '../thermal/rise.ts'
import { sceneLoader } from '../thermal/scenes.ts'
import { surveyResults, type ViewpointResult } from './results.ts'

type Request = Omit<ReportOptions, 'to'> & { preview: boolean; assetId?: number }

/** The latest picture of each viewpoint, or of those pictured since `from`. A preview is not kept. */
export async function createSurveyReport(
  context: TaskContext,
  { preview, assetId, ...options }: Request,
) {
  const { workspace, progress } = context
  const cover = coverOf(workspace, options)
  await updateHealth(context, {})
  const results = surveyResults(workspace, { since: cover.period.from, assetId })
  if (results.length === 0) {
    throw new UserError(
      'There is no thermal picture to report on.',
      'Add a survey’s pictures, or choose an earlier first day.',
    )
  }
  const entries: SurveyEntry[] = []
  for (const [at, result] of results.entries()) {
    progress({ stage: 'Gathering the evidence', share: at / results.length })
    entries.push(await entryOf(workspace, result))
  }
  progress({ stage: 'Writing the report', share: 0 })
  const pdf = await renderSurveyReport({ ...cover, entries })
  const simulated = results.some((result) => result.simulated)
  const [{ level }] = results
  const issued = {
    assetId: null,
    asset: SURVEY_TITLE,
    issuedAt: cover.issued,
    level,
    simulated,
    options,
  }
  return {
    id: preview ? null : issueReport(workspace, issued, pdf),
    pdf: pdf.toString('base64'),
    simulated,
    viewpoints: results.length,
    exceptions: results.filter(({ level }) => level).length,
  }
}

async function entryOf(workspace: Workspace, result: ViewpointResult): Promise<SurveyEntry> {
  const { level, evidence, assetId, viewpoint } = result
  if (level === 0) return { ...result, note: null, exception: null }
  const { alone } = examineFrame(workspace, sceneLoader(workspace), result.frameId)
  const unread = result.radiometric
    ? 'The picture is blank or garbled.'
    : 'The picture holds no temperatures.'
  const note = alone ? alone.note : unread
  if (level === null) return { ...result, note, exception: null }

  const frames = evidence ? framesOfMeasurement(workspace, evidence.measurementId) : []
  const frameId = frames.find(({ sensor }) => sensor === viewpoint)?.id ?? result.frameId
  const exception = {
    verdict: storedSummary(workspace, assetId).summary.verdict,
    openCase:
      listCases(workspace, assetId).find(
        ({ kind, status }) => kind === 'machine' && status === 'open',
      ) ?? null,
    thermogram: await thermogramOf(workspace, frameId, { withDetected: false }),
    isEarlier: frameId !== result.frameId,
  }
  return { ...result, note, exception }
}
