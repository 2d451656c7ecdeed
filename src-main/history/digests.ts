import manifest from '../../package.json' with { type: 'json' }
import { RULES_VERSION } from '../health/diagnosis/settings.ts'
import type { Workspace } from './workspace.ts'

/** What is worked out from an asset's whole history and kept, so that no screen waits for it. */
export type DigestKind = 'summary' | 'sheet' | 'stops' | 'answers' | 'readiness' | 'timeline'

/** Raise the last number when a digest's shape or the verdict's rule changes. */
const VERSION = `${manifest.version} ${RULES_VERSION} 2`

/** It changes with anything that a digest rests on: the database's triggers see to that. */
export const revisionOf = (workspace: Workspace, assetId: number) =>
  workspace.sql<{ revision: number }>('SELECT revision FROM assets WHERE id = ?').get(assetId)!
    .revision

/** `content` is JSON. It is `current` unless the asset has changed since the work on it began. */
export function readDigest(workspace: Workspace, assetId: number, kind: DigestKind) {
  const row = workspace
    .sql<{ content: string; revision: number }>(
      'SELECT content, revision FROM digests WHERE asset_id = ? AND kind = ? AND version = ?',
    )
    .get(assetId, kind, VERSION)
  return row && { ...row, current: row.revision === revisionOf(workspace, assetId) }
}

/** Replaces all of an asset's digests, unless another process has made current ones meanwhile. */
export function storeDigests(
  workspace: Workspace,
  assetId: number,
  revision: number,
  digests: Partial<Record<DigestKind, unknown>>,
): void {
  const texts = Object.entries(digests).map(([kind, content]) => [kind, JSON.stringify(content)])
  workspace.transaction(() => {
    if (!outdatedAssets(workspace).includes(assetId)) return
    workspace.sql('DELETE FROM digests WHERE asset_id = ?').run(assetId)
    for (const [kind, text] of texts) {
      workspace
        .sql('INSERT INTO digests VALUES (?, ?, ?, ?, ?)')
        .run(assetId, kind, revision, VERSION, text)
    }
  })
}

/** Those whose summary is missing or out of date, the quickest to work out first. */
export const outdatedAssets = (workspace: Workspace) =>
  workspace
    .sql<number>(
      `SELECT id FROM assets a WHERE deleted_at IS NULL AND NOT EXISTS (
         SELECT 1 FROM digests
         WHERE asset_id = a.id AND kind = 'summary' AND revision = a.revision AND version = ?
       ) ORDER BY measurement_count`,
    )
    .pluck()
    .all(VERSION)
