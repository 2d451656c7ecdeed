import { UserError } from '../user-error.ts'
import { OF_BATCH } from './readings.ts'
import type { Unit } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

export interface PastImport {
  id: number
  assetId: number
  asset: string
  time: number
  source: string
  /** How many it made or added to. */
  measurements: number
  createdAsset: boolean
  labelChangeId: number | null
  /** Shared by the imports that one folder or manifest made, an asset each. */
  batch: string | null
}

/** The columns that importing a measurement again fills in, where they are empty. */
export const FACTS = ['time', 'rpm', 'load', 'drive_hz', 'group_name'] as const

/** Overall values have no ids, so their batches stand for them. */
export const RECORD_TABLES = ['waveforms', 'frames', 'spectra', 'value_batches'] as const

/** The latest id in each, to tell what is stored after this moment. */
export type Mark = Record<(typeof RECORD_TABLES)[number], number>

/** Newest first. */
export const listImports = (workspace: Workspace, assetId: number | null) =>
  selectImports(workspace, 'asset_id = coalesce(?, asset_id)', assetId)

export function getImport(workspace: Workspace, id: number): PastImport {
  const [found] = selectImports(workspace, 'i.id = ?', id)
  if (!found) throw new UserError(`There is no import ${id}.`, 'Choose one of the past imports.')
  return found
}

/** The latest imports of the inbox or of several assets, each with one of its imports. */
export const listBatches = (workspace: Workspace, most: number) =>
  workspace
    .sql<Pick<PastImport, 'id' | 'time' | 'source' | 'measurements'> & { assets: number }>(
      `SELECT min(i.id) AS id, i.time, source, sum(measurements) AS measurements, count(*) AS assets
       FROM imports i JOIN assets a ON a.id = asset_id AND a.deleted_at IS NULL
       WHERE batch NOT NULL GROUP BY batch
       HAVING assets > 1 OR i.id IN (SELECT import_id FROM inbox_files) ORDER BY id DESC LIMIT ?`,
    )
    .all(most)

/** An import and those that were made with it, newest first. */
export function importsWith(workspace: Workspace, id: number): PastImport[] {
  const found = getImport(workspace, id)
  return found.batch === null ? [found] : selectImports(workspace, 'batch = ?', found.batch)
}

function selectImports(workspace: Workspace, condition: string, value: string | number | null) {
  return workspace
    .sql<Omit<PastImport, 'createdAsset'> & { createdAsset: number }>(
      `SELECT i.id, asset_id AS assetId, a.name AS asset, i.time, i.source, i.measurements, i.batch,
         created_asset AS createdAsset, label_change_id AS labelChangeId
       FROM imports i JOIN assets a ON a.id = asset_id AND a.deleted_at IS NULL
       WHERE ${condition} ORDER BY i.id DESC`,
    )
    .all(value)
    .map((row): PastImport => ({ ...row, createdAsset: row.createdAsset === 1 }))
}

export function beginImport(
  workspace: Workspace,
  {
    assetId,
    source,
    createdAsset,
    batch,
  }: Pick<PastImport, 'assetId' | 'source' | 'createdAsset'> & { batch?: string },
): number {
  const { lastInsertRowid } = workspace
    .sql(
      'INSERT INTO imports (asset_id, time, source, created_asset, batch) VALUES (?, ?, ?, ?, ?)',
    )
    .run(assetId, Date.now(), source, Number(createdAsset), batch ?? null)
  return Number(lastInsertRowid)
}

/**
 * Within a transaction, credits an import with the facts that `work` fills in. Only a trigger sees
 * what a column held before, and these are this connection's alone. They stay, idle, since a
 * change of the schema has every statement compiled again.
 */
export function recordFacts<Result>(workspace: Workspace, importId: number, work: () => Result) {
  workspace.sql('CREATE TEMP TABLE IF NOT EXISTS filling (import_id INTEGER)').run()
  for (const fact of FACTS) {
    workspace
      .sql(
        `CREATE TEMP TRIGGER IF NOT EXISTS filling_${fact} AFTER UPDATE OF ${fact} ON measurements
         WHEN old.${fact} IS NULL AND new.${fact} NOT NULL BEGIN
           INSERT OR REPLACE INTO imported_facts SELECT new.id, '${fact}', import_id FROM filling;
         END`,
      )
      .run()
  }
  workspace.sql('INSERT INTO filling VALUES (?)').run(importId)
  const result = work()
  workspace.sql('DELETE FROM filling').run()
  return result
}

/** Credits an import with the readings stored since a mark of this transaction. */
export function creditRecords(workspace: Workspace, importId: number, since: Mark): void {
  workspace
    .sql(
      `UPDATE overall_values SET import_id = ? WHERE (measurement_id, batch_id) IN (
         SELECT m.id, b.id FROM value_batches b CROSS JOIN measurements m ON ${OF_BATCH}
         WHERE b.id > ? AND b.import_id IS NULL)`,
    )
    .run(importId, since.value_batches)
  for (const table of RECORD_TABLES) {
    workspace.sql(`UPDATE ${table} SET import_id = ? WHERE id > ?`).run(importId, since[table])
  }
}

export function updateImport(
  workspace: Workspace,
  id: number,
  { measurements, labelChangeId }: Pick<PastImport, 'measurements' | 'labelChangeId'>,
): void {
  workspace
    .sql('UPDATE imports SET measurements = ?, label_change_id = ? WHERE id = ?')
    .run(measurements, labelChangeId, id)
}

/** Whether there is anything to undo. */
export function hasAdditions(workspace: Workspace, id: number): boolean {
  const added = [...RECORD_TABLES, 'imported_facts'].map(
    (table) => `SELECT 1 FROM ${table} WHERE import_id = @id`,
  )
  const found = workspace
    .sql(
      `${added.join(' UNION ALL ')}
       UNION ALL SELECT 1 FROM imports i JOIN label_history ON change_id = label_change_id WHERE i.id = @id`,
    )
    .get({ id })
  return found !== undefined
}

export const hasLabelChange = (workspace: Workspace, id: number | null) =>
  workspace.sql('SELECT 1 FROM label_changes WHERE id = ?').get(id) !== undefined

export function markRecords(workspace: Workspace): Mark {
  const latest = RECORD_TABLES.map(
    (table) => `(SELECT coalesce(max(id), 0) FROM ${table}) AS ${table}`,
  )
  return workspace.sql<Mark>(`SELECT ${latest.join()}`).get()!
}

export function forgetImport(workspace: Workspace, id: number): void {
  workspace.sql('DELETE FROM imports WHERE id = ?').run(id)
}

interface ImportedChannel {
  sensor: string
  unit: Unit
  rateHz: number
  /** Those of the sensor's waveform before the import's. Null where it has none. */
  unitBefore: Unit | null
  rateBeforeHz: number | null
}

/** How an import's waveforms came, for each vibration sensor. */
export const importedChannels = (workspace: Workspace, importId: number) =>
  workspace
    .sql<ImportedChannel>(
      `SELECT s.name AS sensor, own.unit, own.rateHz, earlier.rate_hz AS rateBeforeHz,
         iif(earlier.id IS NULL, NULL, coalesce(earlier.given_unit, s.unit)) AS unitBefore
       FROM (SELECT sensor_id, min(id) AS firstId, given_unit AS unit, rate_hz AS rateHz
         FROM waveforms WHERE import_id = ? GROUP BY sensor_id) own
       JOIN sensors s ON s.id = own.sensor_id
       LEFT JOIN waveforms earlier ON earlier.id = (
         SELECT max(id) FROM waveforms WHERE sensor_id = s.id AND id < own.firstId)
       WHERE s.kind = 'vibration'`,
    )
    .all(importId)

/** The asset's vibration sensors that have been read more than once, and not in this import. */
export const sensorsMissedBy = (workspace: Workspace, importId: number) =>
  workspace
    .sql<string>(
      `SELECT name FROM sensors s
       WHERE asset_id = (SELECT asset_id FROM imports WHERE id = @importId) AND kind = 'vibration'
         AND EXISTS (SELECT 1 FROM waveforms WHERE sensor_id = s.id LIMIT 1 OFFSET 1)
         AND id NOT IN (SELECT sensor_id FROM waveforms WHERE import_id = @importId)`,
    )
    .pluck()
    .all({ importId })
