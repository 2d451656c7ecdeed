import { floatsFromBlob, toBlob } from './blobs.ts'
import type { Workspace } from './workspace.ts'

export interface CachedFeatures {
  waveformId: number
  /** Names everything that the features depend on, apart from the samples. */
  settings: string
  features: Float32Array
}

export function readFeatures(workspace: Workspace, waveformId: number, settings: string) {
  const row = workspace
    .sql<{ features: Buffer }>(
      'SELECT features FROM feature_cache WHERE waveform_id = ? AND settings = ?',
    )
    .get(waveformId, settings)
  return row && floatsFromBlob(row.features)
}

export function saveFeatures(workspace: Workspace, entries: CachedFeatures[]): void {
  if (entries.length === 0) return
  const insert = workspace.sql('INSERT OR REPLACE INTO feature_cache VALUES (?, ?, ?)')
  workspace.transaction(() => {
    for (const { waveformId, settings, features } of entries) {
      insert.run(waveformId, settings, toBlob(features))
    }
  })
}
