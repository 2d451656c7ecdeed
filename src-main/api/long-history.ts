import { getAsset } from '../history/assets.ts'
import { readSummary, type SummaryKind } from '../history/health/summaries.ts'
import { countMeasurements } from '../history/measurements.ts'
import { upToDate } from './health.ts'
import type { Context } from './procedure.ts'

/** Up to this many measurements, going through a history takes less than starting a job. */
export const SHORT_HISTORY = 1000

/** Whether the asset's whole history can be gone through here, without a job. */
export function isShort({ workspace }: Context, assetId: number) {
  getAsset(workspace, assetId)
  return countMeasurements(workspace, assetId).count <= SHORT_HISTORY
}

/**
 * What `make` gives, as JSON that this process need not parse. Of a long history it is the stored
 * summary, which is not `current` until `refreshViews` has been called.
 */
export async function sheetOf(
  context: Context,
  assetId: number,
  kind: SummaryKind,
  make: () => object,
) {
  const stored = () => readSummary(context.workspace, assetId, kind)
  if (isShort(context, assetId)) {
    await upToDate(context, [assetId])
    return { sheet: JSON.stringify(make()), current: true }
  }
  const kept = stored() ?? (await refreshViews(context, assetId).then(stored))!
  return { sheet: kept.content, current: kept.current }
}

/** Settles once the views of a long history have been worked out again, where they had to be. */
export async function refreshViews(context: Context, assetId: number) {
  if (isShort(context, assetId) || readSummary(context.workspace, assetId, 'sheet')?.current) return
  await context.jobs.run('summariseViews', { assetId })
}

/** Only the first summaries hold a view up, since an old one is shown while the next is made. */
export async function prepareViews(context: Context, assetId: number) {
  if (!readSummary(context.workspace, assetId, 'sheet')) await refreshViews(context, assetId)
}

/** A summary of the asset as it now stands, if there is one. */
export function currentView<Content>({ workspace }: Context, assetId: number, kind: SummaryKind) {
  const kept = readSummary(workspace, assetId, kind)
  return kept?.current ? (JSON.parse(kept.content) as Content) : undefined
}
