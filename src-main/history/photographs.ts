import { UserError } from '../user-error.ts'
import { sha256Of } from './blobs.ts'
import type { Workspace } from './workspace.ts'

/** A photograph is of an asset, and may also be of one of its cases or measurements. */
export interface PhotographSubject {
  assetId: number
  caseNumber?: number
  measurementId?: number
}

export interface Photograph {
  id: number
  assetId: number
  caseNumber: number | null
  measurementId: number | null
  /** When it was added. */
  time: number
  caption: string
  /** A small, upright JPEG. */
  preview: Buffer
}

const OF_SUBJECT = `asset_id = @assetId AND (@caseNumber IS NULL OR case_number = @caseNumber)
  AND (@measurementId IS NULL OR measurement_id = @measurementId)`

const termsOf = ({ assetId, caseNumber, measurementId }: PhotographSubject) => ({
  assetId,
  caseNumber: caseNumber ?? null,
  measurementId: measurementId ?? null,
})

const noSuch = (id: number) =>
  new UserError(`There is no photograph ${id}.`, 'Choose one from the list.')

/** Gives its id. The same file, added to the same subject again, is still one photograph. */
export function storePhotograph(
  workspace: Workspace,
  subject: PhotographSubject,
  photograph: { time: number; caption: string; type: string; preview: Buffer; file: Buffer },
): number {
  const row = { ...termsOf(subject), ...photograph, digest: sha256Of(photograph.file) }
  const same = workspace.sql<number>(
    `SELECT id FROM photographs WHERE ${OF_SUBJECT} AND digest = @digest`,
  )
  const insert = workspace.sql(
    `INSERT INTO photographs VALUES (NULL, @assetId, @caseNumber, @measurementId, @time, @caption,
       @type, @digest, @preview, @file)`,
  )
  return workspace.transaction(
    () => same.pluck().get(row) ?? Number(insert.run(row).lastInsertRowid),
  )
}

/** The latest `most`, oldest first. */
export const listPhotographs = (workspace: Workspace, subject: PhotographSubject, most = -1) =>
  workspace
    .sql<Photograph>(
      `SELECT id, asset_id AS assetId, case_number AS caseNumber, measurement_id AS measurementId,
         time, caption, preview
       FROM photographs WHERE ${OF_SUBJECT} ORDER BY id DESC LIMIT @most`,
    )
    .all({ ...termsOf(subject), most })
    .reverse()

/** Byte for byte as it was added. */
export function readPhotograph(workspace: Workspace, id: number) {
  const row = workspace
    .sql<{ type: string; digest: string; file: Buffer }>(
      'SELECT type, digest, file FROM photographs WHERE id = ?',
    )
    .get(id)
  if (!row) throw noSuch(id)
  if (sha256Of(row.file) === row.digest) return { type: row.type, file: row.file }
  throw new UserError(`Photograph ${id} is damaged.`, 'Take it from a backup of the workspace.')
}

export function storeCaption(workspace: Workspace, id: number, caption: string): void {
  const update = workspace.sql('UPDATE photographs SET caption = ? WHERE id = ?')
  if (update.run(caption, id).changes === 0) throw noSuch(id)
}

export function deletePhotograph(workspace: Workspace, id: number): void {
  if (workspace.sql('DELETE FROM photographs WHERE id = ?').run(id).changes === 0) throw noSuch(id)
  workspace.emptyLog()
}
