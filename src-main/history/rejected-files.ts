import type { Workspace } from './workspace.ts'

/** A file that an import could not store, and the place among its others that it would have had. */
export interface RejectedFile {
  importId: number
  file: string
  path: string
  /** The stored measurement that is nearest in the import's order. */
  neighbourId: number
  /** How many files after that one it came; negative for before. */
  steps: number
  /** The import's interval, or zero. */
  stepMs: number
}

export function noteRejected(workspace: Workspace, rejected: RejectedFile): void {
  workspace
    .sql(
      `INSERT INTO rejected_files (import_id, file, path, neighbour_id, steps, step_ms)
       VALUES (@importId, @file, @path, @neighbourId, @steps, @stepMs)`,
    )
    .run(rejected)
}

/** Those whose place is still kept, the latest first. */
export const listRejected = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<RejectedFile & { id: number }>(
      `SELECT r.id, import_id AS importId, file, path, neighbour_id AS neighbourId, steps,
         step_ms AS stepMs
       FROM rejected_files r JOIN imports i ON i.id = import_id
       WHERE asset_id = ? AND settled_by IS NULL ORDER BY r.id DESC`,
    )
    .all(assetId)

/** Undoing `importId` keeps the place again. */
export function settleRejected(workspace: Workspace, id: number, importId: number): void {
  workspace.sql('UPDATE rejected_files SET settled_by = ? WHERE id = ?').run(importId, id)
}

/** The names under which an import stored readings. */
export function filesOfImport(workspace: Workspace, importId: number): string[] {
  const selects = ['waveforms', 'spectra', 'frames'].map(
    (table) => `SELECT coalesce(r.file, m.file) FROM ${table} r
      JOIN measurements m ON m.id = measurement_id WHERE import_id = @importId`,
  )
  return workspace.sql<string>(selects.join(' UNION ')).pluck().all({ importId })
}

/** Sequences are ids, so this leaves room for very many files between two. */
const SEQUENCE_STEP = 2 ** -20

/**
 * Puts a mended file's measurements where the file belongs. They stay as they are, which gives
 * false, where the neighbour has a clock time that says nothing of theirs.
 */
export function moveToPlace(workspace: Workspace, ids: number[], place: RejectedFile): boolean {
  const select = workspace.sql<{ time: number | null; spaced: number; sequence: number }>(
    'SELECT time, spaced, coalesce(sequence, id) AS sequence FROM measurements WHERE id = ?',
  )
  const { neighbourId, steps, stepMs } = place
  const neighbour = select.get(neighbourId)!
  if (neighbour.time !== null && !neighbour.spaced && stepMs === 0) return false
  const sequence = neighbour.sequence + steps * SEQUENCE_STEP
  const offsets = ids.map((id) => (select.get(id)!.time ?? 0) - (select.get(ids[0])!.time ?? 0))
  for (const [at, id] of ids.entries()) {
    // The pieces of undated recordings lie back to back, and leave no room for more.
    const sinceMs = stepMs > 0 ? steps * stepMs + offsets[at] : steps
    const time = neighbour.time === null ? null : Math.round(neighbour.time + sinceMs)
    workspace
      .sql(
        // After the last file's place, the next import may have begun at that very time.
        `UPDATE measurements AS m SET spaced = @spaced, sequence = @sequence, time = @time - EXISTS (
           SELECT 1 FROM measurements WHERE asset_id = m.asset_id AND time = @time
             AND id != m.id AND sequence IS NULL)
         WHERE id = @id`,
      )
      .run({ id, time, sequence, spaced: neighbour.spaced })
  }
  return true
}

/** Why imports rejected the files that have not been stored since, the latest import's first. */
export const listRejections = (workspace: Workspace) =>
  workspace
    .sql<{ file: string; time: number; reason: string }>(
      'SELECT path AS file, time, reason FROM rejections ORDER BY time DESC, rowid',
    )
    .all()

/** Both name their files by whole paths. */
export function updateRejections(
  workspace: Workspace,
  stored: string[],
  rejected: { file: string; reason: string }[],
): void {
  const time = Date.now()
  workspace.transaction(() => {
    workspace
      .sql('DELETE FROM rejections WHERE path IN (SELECT value FROM json_each(?))')
      .run(JSON.stringify(stored))
    const insert = workspace.sql('REPLACE INTO rejections VALUES (@file, ?, @reason)')
    for (const rejection of rejected) insert.run(time, rejection)
  })
}

export function clearRejections(workspace: Workspace): null {
  workspace.sql('DELETE FROM rejections').run()
  return null
}
