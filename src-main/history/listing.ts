import type { SensorKind } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

/** What a list of the plant needs of each asset besides its verdict. */
export interface ListingFacts {
  measurements: number
  /** Null where the plant's interval applies. */
  measureEveryDays: number | null
  sensorKinds: SensorKind[]
  /** The ids of those in use. */
  models: { level: number | null; condition: number | null }
  /** Most assets have neither, and are spared the queries for them. */
  hasAlarms: boolean
  hasSources: boolean
}

type Row = Omit<ListingFacts, 'sensorKinds' | 'models'> &
  ListingFacts['models'] & { id: number; kinds: string }

/** Of one asset or of all, by id. */
export function listingFacts(workspace: Workspace, assetId?: number): Map<number, ListingFacts> {
  const rows = workspace
    .sql<Row>(
      `SELECT id, measurement_count AS measurements, measure_every_days AS measureEveryDays,
         (SELECT json_group_array(DISTINCT kind) FROM sensors WHERE asset_id = a.id) AS kinds,
         (SELECT model_id FROM active_models WHERE asset_id = a.id AND target = 'level') AS level,
         (SELECT model_id FROM active_models WHERE asset_id = a.id AND target = 'condition') AS condition,
         EXISTS (SELECT 1 FROM alarms WHERE asset_id = a.id) AS hasAlarms,
         EXISTS (SELECT 1 FROM monitoring WHERE asset_id = a.id)
           OR EXISTS (SELECT 1 FROM gaps WHERE asset_id = a.id) AS hasSources
       FROM assets a WHERE id BETWEEN ? AND ?`,
    )
    .all(assetId ?? 0, assetId ?? Infinity)
  return new Map(
    rows.map(({ id, kinds, level, condition, ...row }) => [
      id,
      { ...row, models: { level, condition }, sensorKinds: JSON.parse(kinds) },
    ]),
  )
}

/** It differs after any write, by this process or another, for as long as the workspace stays open. */
export const writeStamp = (workspace: Workspace) =>
  workspace
    .sql<string>(`SELECT data_version || ' ' || total_changes() FROM pragma_data_version`)
    .pluck()
    .get()!
