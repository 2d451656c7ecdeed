import { getAsset } from '../history/assets.ts'
import { readDigest, type DigestKind } from '../history/digests.ts'
import { countMeasurements } from '../history/measurements.ts'
import { SHORT_HISTORY } from '../workflows/plant/summary.ts'
import type { Context } from './procedure.ts'

/** Whether the asset's whole history can be gone through here, without a job. */
export function isShort({ workspace }: Context, assetId: number) {
  getAsset(workspace, assetId)
  return countMeasurements(workspace, assetId).count <= SHORT_HISTORY
}

/**
 * What `make` gives, as JSON that this process need not parse. Of a long history it is the stored
 * digest, which is not `current` while a newer one is on its way.
 */
export async function sheetOf(
  context: Context,
  assetId: number,
  kind: DigestKind,
  make: () => object,
) {
  const stored = () => readDigest(context.workspace, assetId, kind)
  const kept = isShort(context, assetId)
    ? undefined
    : (stored() ?? (await context.jobs.run('summarise', { assetIds: [assetId] }).then(stored)))
  return kept
    ? { sheet: kept.content, current: kept.current }
    : { sheet: JSON.stringify(make()), current: true }
}

/** A digest of the asset as it now stands, if there is one. */
export function currentDigest<Content>({ workspace }: Context, assetId: number, kind: DigestKind) {
  const kept = readDigest(workspace, assetId, kind)
  return kept?.current ? (JSON.parse(kept.content) as Content) : undefined
}
