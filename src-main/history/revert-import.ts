import { FACTS, type PastImport } from './imports.ts'
import type { LabelField, Origin } from './labels.ts'
import { MACHINE_TABLES } from './machine.ts'
import type { Workspace } from './workspace.ts'

const EMPTIED: Record<string, string | undefined> = {
  time: 'time = NULL, spaced = 0, future = 0',
  // A speed that the engineer or a tachometer has given since stays.
  rpm: "rpm = iif(speed_origin IN ('engineer', 'tachometer'), rpm, NULL), stated_rpm = NULL",
}

/** The labels on `measurementIds`, and those that the import put on others. */
export function countLabels(
  workspace: Workspace,
  past: Pick<PastImport, 'labelChangeId'>,
  measurementIds: number[],
) {
  return workspace
    .sql<{ field: LabelField; origin: Origin; count: number }>(
      `SELECT field, origin, count(*) AS count FROM (
         SELECT measurement_id, field, origin FROM labels
         WHERE measurement_id IN (SELECT value FROM json_each(?))
         UNION SELECT measurement_id, field, origin FROM label_history own WHERE change_id = ?
           AND old_value IS NOT new_value AND NOT EXISTS (SELECT 1 FROM label_history
             WHERE change_id > own.change_id AND old_value IS new_value
               AND (measurement_id, field, origin) = (own.measurement_id, own.field, own.origin))
       ) GROUP BY field, origin`,
    )
    .all(JSON.stringify(measurementIds), past.labelChangeId)
}

/** The import's frames on which the engineer has drawn boxes or named parts. */
export function countMarkedFrames(workspace: Workspace, { id }: PastImport): number {
  return workspace
    .sql<{ count: number }>(
      `SELECT count(*) AS count FROM frames WHERE import_id = ?
       AND id IN (SELECT frame_id FROM frame_boxes UNION SELECT frame_id FROM named_regions)`,
    )
    .get(id)!.count
}

/** Empties what the import filled in, on measurements that were there before it. */
export function revertFacts(workspace: Workspace, { id }: PastImport): void {
  const filled = 'SELECT measurement_id FROM imported_facts WHERE import_id = ?'
  for (const fact of FACTS) {
    const emptied = EMPTIED[fact] ?? `${fact} = NULL`
    workspace
      .sql(`UPDATE measurements SET ${emptied} WHERE id IN (${filled} AND fact = ?)`)
      .run(id, fact)
  }
  workspace.sql(`DELETE FROM assessments WHERE measurement_id IN (${filled})`).run(id)
}

/** Takes the import's labels out of the history, as if it had not happened. A later one's stand. */
export function revertLabels(workspace: Workspace, { labelChangeId }: PastImport): void {
  const edits = workspace
    .sql<{ change_id: number; old_value: unknown }>(
      'SELECT * FROM label_history WHERE change_id = ?',
    )
    .all(labelChangeId)
  const same = 'measurement_id = @measurement_id AND field = @field AND origin = @origin'
  const handOn = workspace.sql(
    `UPDATE label_history SET old_value = @old_value WHERE ${same} AND change_id =
       (SELECT min(change_id) FROM label_history WHERE ${same} AND change_id > @change_id)`,
  )
  for (const edit of edits) {
    if (handOn.run(edit).changes > 0) continue
    const restore =
      edit.old_value === null ? 'DELETE FROM labels' : 'UPDATE labels SET value = @old_value'
    workspace.sql(`${restore} WHERE ${same}`).run(edit)
  }
  workspace.sql('DELETE FROM label_history WHERE change_id = ?').run(labelChangeId)
  workspace.sql('DELETE FROM label_changes WHERE id = ?').run(labelChangeId)
}

/** The asset's models in use that were trained after a time. */
export function activeModelsSince(workspace: Workspace, assetId: number, time: number) {
  return workspace
    .sql<{ id: number; target: string }>(
      `SELECT m.id, a.target FROM active_models a
       JOIN models m ON m.id = a.model_id JOIN runs r ON r.id = m.run_id
       WHERE a.asset_id = ? AND r.started_at >= ?`,
    )
    .all(assetId, time)
}

export function retireModel(workspace: Workspace, modelId: number): void {
  workspace.sql('DELETE FROM active_models WHERE model_id = ?').run(modelId)
}

/** Whether the asset has anything besides its set-up, measurements and labels, such as a run. */
export function hasOwnRecords(workspace: Workspace, assetId: number): boolean {
  return workspace
    .sql<{ name: string; column: string }>(
      `SELECT t.name, k."from" AS "column" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
       WHERE t.type = 'table' AND k."table" = 'assets'
         AND t.name NOT IN ('sensors', 'measurements', 'label_changes', 'imports',
         'summaries', 'checkpoints', 'cases', 'alarms', 'value_batches')`,
    )
    .all()
    .filter(({ name }) => !MACHINE_TABLES.includes(name))
    .some(({ name, column }) =>
      workspace.sql(`SELECT 1 FROM ${name} WHERE ${column} = ?`).get(assetId),
    )
}

/** For an asset with no measurements and no records of its own. */
export function deleteEmptyAsset(workspace: Workspace, assetId: number): void {
  for (const table of ['sensors', 'label_changes']) {
    workspace.sql(`DELETE FROM ${table} WHERE asset_id = ?`).run(assetId)
  }
  workspace.sql('DELETE FROM assets WHERE id = ?').run(assetId)
}
