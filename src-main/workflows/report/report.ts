import { getAsset } from '../../history/assets.ts'
import { issueReport, type NewReport } from '../../history/reports.ts'
import { countUnassessed } from '../../history/unassessed.ts'
import type { ReportOptions } from '../../reports/options.ts'
import { renderReport } from '../../reports/pdf.ts'
import { countsOf, renderPlantReport } from '../../reports/plant-pdf.ts'
import { onUserError } from '../../user-error.ts'
import { catchUp } from '../assess/assess.ts'
import { updateHealth } from '../health/update.ts'
import type { TaskContext } from '../jobs/job.ts'
import { gatherAsset } from './asset.ts'
import { coverOf } from './cover.ts'
import { gatherPlant } from './plant.ts'

/** A preview is the same PDF, but is not kept. */
type Request = ReportOptions & { preview: boolean }

export async function createReport(context: TaskContext, request: Request & { assetId: number }) {
  const { assetId, ...options } = request
  const { workspace, progress } = context
  const cover = coverOf(workspace, options)
  const { name, simulated } = getAsset(workspace, assetId)
  await assessWaiting(context, assetId)
  await updateHealth(context, { assetIds: [assetId] })
  progress({ stage: 'Gathering the evidence', share: 0 })
  const report = await gatherAsset(workspace, assetId, cover)
  progress({ stage: 'Writing the report', share: 0.5 })
  const pdf = await renderReport(report)
  const { level, sensor, cause, action, dueBy } = report.verdict
  const entry = { assetId, asset: name, issuedAt: cover.issued, level, simulated }
  return {
    level,
    sensor,
    cause,
    action,
    dueBy,
    simulated,
    asOf: cover.period.to,
    ...deliver(context, entry, options, pdf),
  }
}

export async function createPlantReport(context: TaskContext, options: Request) {
  const cover = coverOf(context.workspace, options)
  await updateHealth(context, {})
  const report = gatherPlant(context, cover)
  context.progress({ stage: 'Writing the report', share: 0 })
  const pdf = await renderPlantReport(report)
  const assets = report.assets.map(({ name, simulated, verdict: { level } }) => {
    return { name, level, simulated }
  })
  const [{ level }] = assets
  const simulated = assets.some((asset) => asset.simulated)
  const entry = { assetId: null, asset: null, issuedAt: cover.issued, level, simulated }
  const counts = countsOf(report.assets).filter(({ count }) => count > 0)
  return {
    assets,
    counts,
    simulated,
    asOf: cover.period.to,
    ...deliver(context, { ...entry, standing: report.standing }, options, pdf),
  }
}

/** Where the model cannot answer, the verdict says that it plays no part. */
async function assessWaiting(context: TaskContext, assetId: number) {
  if (countUnassessed(context.workspace, assetId) === 0) return
  await onUserError(
    () => catchUp(context, assetId),
    () => {},
  )
}

function deliver(
  { workspace }: TaskContext,
  entry: Omit<NewReport, 'options'>,
  { preview, ...options }: Request,
  pdf: Buffer,
) {
  const id = preview ? null : issueReport(workspace, { ...entry, options }, pdf)
  return { id, pdf: pdf.toString('base64') }
}
