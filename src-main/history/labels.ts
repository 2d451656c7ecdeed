import type { Boundaries } from '../health/reading.ts'
import { baselinesOf, type Clustering } from '../learning/clustering/clustering.ts'
import type { Level, Target } from '../vocabulary.ts'
import { sha256Of } from './blobs.ts'
import { parseClustering } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

/**
 * Weakest first. Each origin keeps its own label and the strongest counts, so clustering again
 * cannot overwrite anyone's work. `boundary` is the engineer's too: a dragged boundary.
 */
const ORIGINS = ['clustering', 'boundary', 'import', 'engineer'] as const
export type Origin = (typeof ORIGINS)[number]

/** Whether a level follows from a clustering's scores, and is nobody's judgement of the machine. */
export const isFromClustering = (origin: Origin | null) =>
  origin === 'clustering' || origin === 'boundary'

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
  /** 1 where it set a clustering. */
  clusters: number
}

/** What `label_changes.undone` holds. An undone change can be redone until another is made. */
const UNDONE = { no: 0, forGood: 1, forNow: 2 }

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

/** The measurements whose level, or condition, the engineer has set one by one. */
export function correctedIds(workspace: Workspace, assetId: number, target: Target): Set<number> {
  const ids = workspace.sql<number>(
    `SELECT m.id FROM measurements m JOIN labels ON measurement_id = m.id
     WHERE m.asset_id = ? AND field = ? AND labels.origin = 'engineer'`,
  )
  return new Set(ids.pluck().all(assetId, target))
}

/** For each target, a hash of the labels that count and are not excluded. */
export function labelHashes(workspace: Workspace, assetId: number): Record<Target, string> {
  const included = [...currentLabels(workspace, assetId)]
    .filter(([, { excluded }]) => !excluded)
    .sort(([a], [b]) => a - b)
  function hashOf(target: Target) {
    const pairs = included.map(([id, labels]) => [id, labels[target]])
    return sha256Of(Buffer.from(JSON.stringify(pairs.filter(([, label]) => label !== null))))
  }
  return { level: hashOf('level'), condition: hashOf('condition') }
}

/** Whether anyone, or clustering, has labelled any of the asset's measurements. */
export const hasLabels = (workspace: Workspace, assetId: number) =>
  workspace.sql('SELECT 1 FROM label_changes WHERE asset_id = ? AND NOT undone').get(assetId) !==
  undefined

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
  if (origin !== 'import') {
    workspace
      .sql('UPDATE label_changes SET undone = ? WHERE asset_id = ? AND undone = ?')
      .run(UNDONE.forGood, assetId, UNDONE.forNow)
  }
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO label_changes (asset_id, time, origin, description, clustering)
       VALUES (?, ?, ?, ?, ?)`,
    )
    .run(assetId, Date.now(), origin, description, clustering ? JSON.stringify(clustering) : null)
  return Number(lastInsertRowid)
}

/** Edits that differ only in their measurement are made by one statement, which is much quicker. */
function alike(edits: LabelEdit[]) {
  const groups = Map.groupBy(
    edits,
    ({ field, origin, value }) => `${field} ${origin} ${typeof value} ${value}`,
  )
  return [...groups.values()].map((group) => ({
    ...group[0],
    ids: JSON.stringify(group.map(({ measurementId }) => measurementId)),
  }))
}

/** Those of a group's measurements that it would change, each with its `old` label. */
const CHANGED = `json_each(@ids) chosen
  LEFT JOIN labels old ON old.measurement_id = chosen.value AND old.field = @field AND old.origin = @origin
  WHERE old.value IS NOT @value`

/** How many of the edits would change something. */
export function countEffective(workspace: Workspace, edits: LabelEdit[]): number {
  const count = workspace.sql<number>(`SELECT count(*) FROM ${CHANGED}`).pluck()
  return alike(edits).reduce((sum, group) => sum + count.get(group)!, 0)
}

/** No two of `edits` may be of the same label. */
export function applyEdits(workspace: Workspace, changeId: number, edits: LabelEdit[]): void {
  const record = workspace.sql(
    `INSERT INTO label_history SELECT ?, chosen.value, @field, @origin, old.value, @value FROM ${CHANGED}
     ON CONFLICT DO UPDATE SET new_value = excluded.new_value`,
  )
  const set = workspace.sql(
    `REPLACE INTO labels SELECT chosen.value, @field, @origin, @value FROM ${CHANGED}`,
  )
  const remove = workspace.sql(
    `DELETE FROM labels WHERE field = @field AND origin = @origin
       AND measurement_id IN (SELECT value FROM json_each(@ids))`,
  )
  for (const group of alike(edits)) {
    if (record.run(changeId, group).changes === 0) continue
    if (group.value === null) remove.run(group)
    else set.run(group)
  }
}

/**
 * Undoing takes back the latest change that still stands, and redoing the earliest that was taken
 * back. Labels that came with the files are not undone.
 */
const MOVES = {
  undo: { from: UNDONE.no, to: UNDONE.forNow, order: 'DESC', value: 'old_value' },
  redo: { from: UNDONE.forNow, to: UNDONE.no, order: 'ASC', value: 'new_value' },
}
export type Move = keyof typeof MOVES

/** The change that `move` would act on. */
export function nextChange(workspace: Workspace, assetId: number, move: Move): LabelChange | null {
  const { from, order } = MOVES[move]
  const change = workspace
    .sql<LabelChange>(
      `SELECT id, time, origin, description, typeof(clustering) = 'text' AS clusters
       FROM label_changes WHERE asset_id = ? AND undone = ? AND origin != 'import'
       ORDER BY id ${order} LIMIT 1`,
    )
    .get(assetId, from)
  return change ?? null
}

/** What undoing and redoing would act on, in words. */
export const nextMoves = (workspace: Workspace, assetId: number) => ({
  undo: nextChange(workspace, assetId, 'undo')?.description ?? null,
  redo: nextChange(workspace, assetId, 'redo')?.description ?? null,
})

/** The measurements whose labels a change set. */
export function changedMeasurements(workspace: Workspace, changeId: number): number[] {
  return workspace
    .sql<number>('SELECT DISTINCT measurement_id FROM label_history WHERE change_id = ?')
    .pluck()
    .all(changeId)
}

/** What would put back the labels that a change set and that still stand, whatever came after it. */
export const editsToRevert = (workspace: Workspace, changeId: number) =>
  workspace
    .sql<LabelEdit>(
      `SELECT measurement_id AS measurementId, field, origin, old_value AS value
       FROM label_history JOIN labels USING (measurement_id, field, origin)
       WHERE change_id = ? AND labels.value = new_value`,
    )
    .all(changeId)

export function moveChange(workspace: Workspace, changeId: number, move: Move): void {
  const { to, value } = MOVES[move]
  const changed = 'FROM label_history WHERE change_id = ?'
  workspace
    .sql(
      `DELETE FROM labels WHERE (measurement_id, field, origin) IN (
         SELECT measurement_id, field, origin ${changed} AND ${value} IS NULL)`,
    )
    .run(changeId)
  workspace
    .sql(
      `REPLACE INTO labels
       SELECT measurement_id, field, origin, ${value} ${changed} AND ${value} NOT NULL`,
    )
    .run(changeId)
  workspace.sql('UPDATE label_changes SET undone = ? WHERE id = ?').run(to, changeId)
}

const IN_FORCE = `FROM label_changes
  WHERE asset_id = ? AND NOT undone AND clustering IS NOT NULL ORDER BY id DESC LIMIT 1`

export function currentClustering(workspace: Workspace, assetId: number): Clustering | null {
  const text = workspace.sql<string>(`SELECT clustering ${IN_FORCE}`).pluck().get(assetId)
  return text ? parseClustering(text, assetId) : null
}

/** What the engineer has picked and dragged in the current clustering. An index holds just that. */
export function clusteringPremises(workspace: Workspace, assetId: number) {
  const text = workspace
    .sql<string | null>(
      `SELECT CASE WHEN json_valid(clustering)
         THEN json_extract(clustering, '$.baseline', '$.earlier', '$.dragged', '$.method') END
       ${IN_FORCE}`,
    )
    .pluck()
    .get(assetId)
  // It is damaged, and reading it whole throws the error that says so.
  if (text === null) currentClustering(workspace, assetId)
  const [baseline = null, earlier = [], dragged = null, method] = JSON.parse(text ?? '[]')
  const picks = baselinesOf({ baseline, earlier }).filter(({ picked }) => picked)
  // Those of plain clustering are in a sensor's unit, and are no scores.
  return { picks, boundaries: dragged && method === 'baseline' ? (dragged as Boundaries) : null }
}

/** Completes a change that was begun before its clustering was known. */
export function storeClustering(
  workspace: Workspace,
  changeId: number,
  clustering: Clustering,
): void {
  workspace
    .sql('UPDATE label_changes SET clustering = ? WHERE id = ?')
    .run(JSON.stringify(clustering), changeId)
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
    .map((row) => ({ ...row, undone: row.undone !== UNDONE.no }))
}
