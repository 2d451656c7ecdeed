import type { Corrections } from '../vocabulary.ts'
import { floatsFromBlob, toBlob } from './blobs.ts'
import { parseFrameCorrections } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/** `settings` names everything else that the features depend on, apart from the record itself. */
interface FrameKey {
  frameId: number
  detector: string
  settings: string
}

export type CachedFeatures = ({ waveformId: number; settings: string } | FrameKey) & {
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

export function readFrameFeatures(workspace: Workspace, { frameId, detector, settings }: FrameKey) {
  const row = workspace
    .sql<{ features: Buffer }>(
      'SELECT features FROM frame_features WHERE frame_id = ? AND detector = ? AND settings = ?',
    )
    .get(frameId, detector, settings)
  return row && floatsFromBlob(row.features)
}

export function saveFeatures(workspace: Workspace, entries: CachedFeatures[]): void {
  if (entries.length === 0) return
  const ofWaveform = workspace.sql('REPLACE INTO feature_cache VALUES (@waveformId, @settings, ?)')
  const ofFrame = workspace.sql(
    'REPLACE INTO frame_features VALUES (@frameId, @detector, @settings, ?)',
  )
  workspace.transaction(() => {
    for (const { features, ...key } of entries) {
      const insert = 'frameId' in key ? ofFrame : ofWaveform
      insert.run(toBlob(features), key)
    }
  })
}

/** Monitoring thins old records out, and keeps only their indicators. */
export const hasSamples = (workspace: Workspace, waveformId: number) =>
  Boolean(workspace.sql('SELECT 1 FROM waveform_samples WHERE waveform_id = ?').get(waveformId))

/** The ids of an asset's waveforms that have lost their samples. */
export function thinnedWaveforms(workspace: Workspace, assetId: number): Set<number> {
  const ids = workspace.sql<number>(
    `SELECT w.id FROM sensors s JOIN waveforms w ON w.sensor_id = s.id
     WHERE asset_id = ? AND NOT EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id)`,
  )
  return new Set(ids.pluck().all(assetId))
}

/** Those made to this frame alone. */
export function correctionsOf(workspace: Workspace, frameId: number): Corrections {
  const text = workspace.sql<string | null>('SELECT corrections FROM frames WHERE id = ?')
  return parseFrameCorrections(text.pluck().get(frameId) ?? '{}', frameId)
}
