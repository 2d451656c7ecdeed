import type { Clustering } from '../learning/clustering/clustering.ts'
import type { Level } from '../vocabulary.ts'
import type { Workspace } from './workspace.ts'

/**
 * Weakest first. Each origin keeps its own label and the strongest counts, so clustering again
 * cannot overwrite anyone's work. `boundary` is the engineer's too: a dragged boundary.
 */
const ORIGINS = ['clustering', 'boundary', 'import', 'engineer'] as const
export type Origin = (typeof ORIGINS)[number]

export type LabelField = 'level' | 'condition' | 'excluded'

export interface LabelEdit {
  measurementId: number
  field: LabelField
  origin: Origin
  /** Null removes this origin's label. */
  value: number | string | null
}

export interface Labels {
  level: Level | null
  levelOrigin: Origin | null
  condition: string | null
  excluded: boolean
}

export const NO_LABELS: Readonly<Labels> = {
  level: null,
  levelOrigin: null,
  condition: null,
  excluded: false,
}

export interface LabelChange {
  id: number
  time: number
  origin: Origin
  description: string
}

type LabelRow = [measurementId: number, field: LabelField, origin: Origin, value: number | string]

/** The labels that count, by measurement id. */
export const currentLabels = (workspace: Workspace, assetId: number) =>
  selectLabels(workspace, 'SELECT id FROM measurements WHERE asset_id = ?', assetId)

/** As `currentLabels`, for these measurements alone. */
export const labelsOf = (workspace: Workspace, ids: number[]) =>
  selectLabels(workspace, 'SELECT value AS id FROM json_each(?)', JSON.stringify(ids))

function selectLabels(workspace: Workspace, chosen: string, given: number | string) {
  const rows = workspace
    .sql<LabelRow>(
      `SELECT measurement_id, field, origin, labels.value
       FROM (${chosen}) m CROSS JOIN labels ON measurement_id = m.id`,
    )
    .raw()
    .all(given)
    .sort((a, b) => ORIGINS.indexOf(a[2]) - ORIGINS.indexOf(b[2]))
  const byMeasurement = new Map<number, Labels>()
  for (const [measurementId, field, origin, value] of rows) {
    const labels = byMeasurement.get(measurementId) ?? { ...NO_LABELS }
    if (field === 'level') [labels.level, labels.levelOrigin] = [value as Level, origin]
    else if (field === 'condition') labels.condition = value as string
    else labels.excluded = true
    byMeasurement.set(measurementId, labels)
  }
  return byMeasurement
}

/** Gives each condition name the letter case that the asset first used, so that it is one class. */
export function conditionSpeller(workspace: Workspace, assetId: number | undefined) {
  const rows = workspace
    .sql<{ value: string }>(
      `SELECT DISTINCT value FROM measurements m JOIN labels ON measurement_id = m.id
       WHERE m.asset_id = ? AND field = 'condition'`,
    )
    .all(assetId ?? null)
  const spellings = new Map(rows.map(({ value }) => [value.toLowerCase(), value]))
  return (name: string): string => {
    if (!spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name)
    return spellings.get(name.toLowerCase())!
  }
}

/** Opens one step of the asset's label history, for `applyEdits` to fill. */
export function beginChange(
  workspace: Workspace,
  assetId: number,
  change: { origin: Origin; description: string; clustering?: Clustering },
): number {
  const { origin, description, clustering } = change
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO label_changes (asset_id, time, origin, description, clustering)
       VALUES (?, ?, ?, ?, ?)`,
    )
    .run(assetId, Date.now(), origin, description, clustering ? JSON.stringify(clustering) : null)
  return Number(lastInsertRowid)
}

/** The edits that would change something. */
export function effectiveEdits(workspace: Workspace, edits: LabelEdit[]): LabelEdit[] {
  return edits.filter((edit) => storedValue(workspace, edit) !== edit.value)
}

export function applyEdits(workspace: Workspace, changeId: number, edits: LabelEdit[]): void {
  const record = workspace.sql(
    `INSERT INTO label_history VALUES (?, @measurementId, @field, @origin, ?, @value)
     ON CONFLICT DO UPDATE SET new_value = excluded.new_value`,
  )
  for (const edit of edits) {
    const oldValue = storedValue(workspace, edit)
    if (oldValue === edit.value) continue
    record.run(changeId, oldValue, edit)
    writeLabel(workspace, edit)
  }
}

const SAME_LABEL = 'measurement_id = @measurementId AND field = @field AND origin = @origin'

function storedValue(workspace: Workspace, edit: LabelEdit): LabelEdit['value'] {
  const sql = `SELECT value FROM labels WHERE ${SAME_LABEL}`
  return workspace.sql<Pick<LabelEdit, 'value'>>(sql).get(edit)?.value ?? null
}

function writeLabel(workspace: Workspace, edit: LabelEdit): void {
  const sql =
    edit.value === null
      ? `DELETE FROM labels WHERE ${SAME_LABEL}`
      : 'INSERT OR REPLACE INTO labels VALUES (@measurementId, @field, @origin, @value)'
  workspace.sql(sql).run(edit)
}

/** The latest change that still stands. Labels that came with the files are not undone. */
export function undoableChange(workspace: Workspace, assetId: number): LabelChange | null {
  const change = workspace
    .sql<LabelChange>(
      `SELECT id, time, origin, description FROM label_changes
       WHERE asset_id = ? AND NOT undone AND origin != 'import' ORDER BY id DESC LIMIT 1`,
    )
    .get(assetId)
  return change ?? null
}

/** The measurements whose labels a change set. Null for a clustering, which may move any level. */
export function changedMeasurements(workspace: Workspace, changeId: number): number[] | null {
  const plain = workspace.sql('SELECT 1 FROM label_changes WHERE id = ? AND clustering IS NULL')
  if (!plain.get(changeId)) return null
  return workspace
    .sql<number>('SELECT DISTINCT measurement_id FROM label_history WHERE change_id = ?')
    .pluck()
    .all(changeId)
}

export function undoChange(workspace: Workspace, changeId: number): void {
  const reversals = workspace
    .sql<LabelEdit>(
      `SELECT measurement_id AS measurementId, field, origin, old_value AS value
       FROM label_history WHERE change_id = ?`,
    )
    .all(changeId)
  for (const edit of reversals) writeLabel(workspace, edit)
  workspace.sql('UPDATE label_changes SET undone = 1 WHERE id = ?').run(changeId)
}

export function currentClustering(workspace: Workspace, assetId: number): Clustering | null {
  const row = workspace
    .sql<{ clustering: string }>(
      `SELECT clustering FROM label_changes
       WHERE asset_id = ? AND NOT undone AND clustering IS NOT NULL ORDER BY id DESC LIMIT 1`,
    )
    .get(assetId)
  return row ? (JSON.parse(row.clustering) as Clustering) : null
}

/** Every change to one measurement's labels, newest first. */
export function labelHistory(workspace: Workspace, measurementId: number) {
  return workspace
    .sql<Omit<LabelEdit, 'measurementId'> & { time: number; undone: number }>(
      `SELECT c.time, c.undone, h.field, h.origin, h.new_value AS value
       FROM label_history h JOIN label_changes c ON c.id = h.change_id
       WHERE h.measurement_id = ? ORDER BY c.id DESC`,
    )
    .all(measurementId)
    .map((row) => ({ ...row, undone: row.undone === 1 }))
}
