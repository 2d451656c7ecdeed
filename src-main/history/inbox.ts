import type { Workspace } from './workspace.ts'

export interface Alias {
  id: number
  word: string
  /** Null for a sensor's word on any asset. */
  assetId: number | null
  /** Null where the word means the asset. */
  sensor: string | null
}

export const listAliases = (workspace: Workspace) =>
  workspace
    .sql<Alias>('SELECT id, word, asset_id AS assetId, sensor FROM inbox_aliases ORDER BY id')
    .all()

export const listSensorNames = (workspace: Workspace) =>
  workspace
    .sql<{ assetId: number; name: string; kind: string }>(
      'SELECT asset_id AS assetId, name, kind FROM sensors ORDER BY id',
    )
    .all()
