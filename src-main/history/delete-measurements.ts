import { RECORD_TABLES, type Mark } from './imports.ts'
import { forgetInClusterings } from './mend-clusterings.ts'
import { deleteUnusedSensors, OF_BATCH, READING_TABLES, takeFactsFromReadings } from './readings.ts'
import type { ReadingTable } from './readings.ts'
import type { Workspace } from './workspace.ts'

const LISTED = '(SELECT value FROM json_each(@ids))'

/**
 * Removes measurements of an asset with everything that hangs on them. Ids are used again, so
 * nothing may keep one: a table not named here must refer to them with ON DELETE CASCADE.
 */
export function deleteMeasurements(workspace: Workspace, assetId: number, ids: number[]): void {
  const list = { ids: JSON.stringify(ids) }
  workspace.transaction(() => {
    forgetInClusterings(workspace, assetId, new Set(ids))
    deleteReadings(workspace, () => `measurement_id IN ${LISTED}`, list)
    for (const table of ['assessments', 'labels', 'label_history']) {
      workspace.sql(`DELETE FROM ${table} WHERE measurement_id IN ${LISTED}`).run(list)
    }
    workspace.sql(`DELETE FROM measurements WHERE id IN ${LISTED}`).run(list)
    workspace
      .sql(
        `DELETE FROM label_changes WHERE asset_id = ? AND clustering IS NULL
         AND NOT EXISTS (SELECT 1 FROM label_history WHERE change_id = label_changes.id)`,
      )
      .run(assetId)
  })
}

const isImported = (table: ReadingTable) =>
  table === 'overall_values'
    ? 'import_id = @importId AND batch_id > @value_batches'
    : `import_id = @importId AND id > @${table}`

const termsOf = (importId: number, since?: Mark) => ({
  importId,
  ...Object.fromEntries(RECORD_TABLES.map((table) => [table, since?.[table] ?? 0])),
})

/** The ids of the measurements that hold only readings of an import, and of those with others too. */
export function measurementsOfImport(workspace: Workspace, importId: number, since?: Mark) {
  const holds = (table: ReadingTable, condition: string) =>
    `EXISTS (SELECT 1 FROM ${table} WHERE measurement_id = own.id AND ${condition})`
  const holders = READING_TABLES.map((table) =>
    table === 'overall_values'
      ? `SELECT id FROM (
           SELECT DISTINCT m.id FROM value_batches b CROSS JOIN measurements m ON ${OF_BATCH}
           WHERE b.import_id = @importId AND b.id > @value_batches
         ) own WHERE ${holds(table, isImported(table))}`
      : `SELECT measurement_id AS id FROM ${table} WHERE ${isImported(table)}`,
  )
  const holdsOthers = READING_TABLES.map((table) => holds(table, `(${isImported(table)}) IS NOT 1`))
  const rows = workspace
    .sql<[id: number, hasOthers: number]>(
      `SELECT id, ${holdsOthers.join(' OR ')} FROM (${holders.join(' UNION ')}) own`,
    )
    .raw()
  const found = { emptied: [] as number[], reduced: [] as number[] }
  for (const [id, hasOthers] of rows.iterate(termsOf(importId, since))) {
    found[hasOthers ? 'reduced' : 'emptied'].push(id)
  }
  return found
}

/**
 * Removes an import's readings, or those since a mark, with the measurements and sensors that had
 * no others. The rest go by their own times and files again.
 */
export function deleteImported(
  workspace: Workspace,
  assetId: number,
  importId: number,
  since?: Mark,
): void {
  workspace.transaction(() => {
    const { emptied, reduced } = measurementsOfImport(workspace, importId, since)
    const terms = { ...termsOf(importId, since), ids: JSON.stringify([...emptied, ...reduced]) }
    const condition = (table: ReadingTable) =>
      `measurement_id IN ${LISTED} AND ${isImported(table)}`
    const sensorIds = READING_TABLES.flatMap((table) =>
      workspace
        .sql<number>(`SELECT DISTINCT +sensor_id FROM ${table} WHERE ${condition(table)}`)
        .pluck()
        .all(terms),
    )
    deleteReadings(workspace, condition, terms)
    deleteMeasurements(workspace, assetId, emptied)
    workspace
      .sql('DELETE FROM value_batches WHERE import_id = @importId AND id > @value_batches')
      .run(terms)
    for (const id of reduced) takeFactsFromReadings(workspace, id, 'loss')
    deleteUnusedSensors(workspace, sensorIds)
  })
}

function deleteReadings(
  workspace: Workspace,
  condition: (table: ReadingTable) => string,
  terms: object,
): void {
  const waveforms = `waveform_id IN (SELECT id FROM waveforms WHERE ${condition('waveforms')})`
  for (const table of ['feature_cache', 'waveform_samples']) {
    workspace.sql(`DELETE FROM ${table} WHERE ${waveforms}`).run(terms)
  }
  for (const table of READING_TABLES) {
    workspace.sql(`DELETE FROM ${table} WHERE ${condition(table)}`).run(terms)
  }
}
