import { RECORD_TABLES, type PastImport } from './imports.ts'
import type { LabelEdit } from './labels.ts'
import type { Workspace } from './workspace.ts'

/** A sensor's values between two times, which were stored already when a log brought them. */
export interface RepeatedValues {
  sensorId: number
  from: number
  to: number
}

/** What an import brought that the asset already held. */
export interface Repeats {
  digests: Buffer[]
  values: RepeatedValues[]
  labels: LabelEdit[]
}

export function noteRepeats(
  workspace: Workspace,
  { importId, labelChangeId }: { importId: number; labelChangeId: number | null },
  { digests, values, labels }: Repeats,
): void {
  workspace.transaction(() => {
    const ofRecord = workspace.sql('INSERT OR IGNORE INTO repeated_records VALUES (?, ?)')
    for (const digest of digests) ofRecord.run(digest, importId)
    const ofValues = workspace.sql('INSERT INTO repeated_values VALUES (?, @sensorId, @from, @to)')
    for (const span of values) ofValues.run(importId, span)
    // A step that changes nothing, from which the label hangs once the earlier import's is undone.
    const ofLabel = workspace.sql(
      `INSERT OR IGNORE INTO label_history SELECT c.id, measurement_id, field, l.origin, value, value
     FROM label_changes c, labels l
     WHERE c.id = ? AND (measurement_id, field, l.origin) = (@measurementId, @field, @origin)`,
    )
    for (const label of labels) ofLabel.run(labelChangeId, label)
  })
}

/** Gives the readings that other imports brought too to the earliest of those. Counts them. */
export function handOverRepeated(workspace: Workspace, { id, assetId }: PastImport): number {
  const others = workspace
    .sql<number>('SELECT id FROM imports WHERE asset_id = ? AND id != ? ORDER BY id')
    .pluck()
    .all(assetId, id)
  const kept = new Set<number>()
  for (const heir of others) {
    const terms = { id, heir, assetId }
    const handOver = (table: string, condition: string) =>
      workspace
        .sql<number>(
          `UPDATE ${table} SET import_id = @heir WHERE import_id = @id AND ${condition}
           RETURNING measurement_id`,
        )
        .pluck()
        .all(terms)
    const spans = workspace.sql('SELECT 1 FROM repeated_values WHERE import_id = ?').get(heir)
    const ids = RECORD_TABLES.flatMap((table) => {
      if (table !== 'value_batches') {
        return handOver(
          table,
          'digest IN (SELECT digest FROM repeated_records WHERE import_id = @heir)',
        )
      }
      return spans ? handOverValues(workspace, terms, handOver) : []
    })
    for (const measurementId of ids) kept.add(measurementId)
    workspace
      .sql('UPDATE imports SET measurements = measurements + ? WHERE id = ?')
      .run(new Set(ids).size, heir)
  }
  return kept.size
}

/** They get batches of the heir's, since the others go with their import. */
function handOverValues(
  workspace: Workspace,
  terms: { id: number; heir: number; assetId: number },
  handOver: (table: string, condition: string) => number[],
): number[] {
  const ofAsset = 'measurement_id IN (SELECT id FROM measurements WHERE asset_id = @assetId)'
  const ids = handOver(
    'overall_values',
    `${ofAsset} AND EXISTS (SELECT 1 FROM repeated_values r WHERE r.import_id = @heir
       AND r.sensor_id = overall_values.sensor_id AND time BETWEEN first_time AND last_time)`,
  )
  const batches = workspace
    .sql<number>(
      `SELECT DISTINCT b.id FROM overall_values v JOIN value_batches b ON b.id = batch_id
       WHERE ${ofAsset} AND v.import_id = @heir AND b.import_id = @id`,
    )
    .pluck()
    .all(terms)
  const copies = batches.map((batchId) => [
    batchId,
    workspace
      .sql(
        `INSERT INTO value_batches (asset_id, import_id, file, first_time, last_time)
         SELECT asset_id, ?, file, first_time, last_time FROM value_batches WHERE id = ?`,
      )
      .run(terms.heir, batchId).lastInsertRowid,
  ])
  workspace
    .sql(
      `UPDATE overall_values SET batch_id = coalesce(@copies ->> ('$."' || batch_id || '"'), batch_id)
       WHERE ${ofAsset} AND import_id = @heir`,
    )
    .run({ ...terms, copies: JSON.stringify(Object.fromEntries(copies)) })
  return ids
}
