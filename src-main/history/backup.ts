import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { renameSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Database from 'better-sqlite3'
import { UserError } from '../user-error.ts'
import { readSeal, sealFor } from './backup-file.ts'
import { databasePath, modelsFolder } from './folders.ts'
import { partialFolder } from './partial.ts'
import { findDamage } from './verify.ts'
import { isDamage, isSound, workspaceOn, type Workspace } from './workspace.ts'

type OnProgress = (progress: { stage: string; share: number }) => void

/**
 * Saves the workspace as it is now, while others go on writing. The file appears only when whole.
 * What is left of a workspace with `damage` is worth saving, but never over an earlier backup.
 */
export async function writeBackup(workspace: Workspace, file: string, progress: OnProgress) {
  const during = (stage: string) => (share: number) => progress({ stage, share })
  await refuseOtherFile(file)
  using partial = partialFolder(dirname(file))
  const copy = databasePath(partial.path)
  during('Copying the workspace')(0)
  const damage = copyAndCheck(workspace, copy, during('Checking the copy'))
  if (sizeOf(file) > 0) refuseLoss(workspace, file, copy, damage)
  const seal = await sealFor(copy, sizeOf(copy), during('Sealing the backup'))
  appendFileSync(copy, seal, { flush: true })
  const bytes = sizeOf(copy)
  renameSync(copy, file)
  return { file, bytes, damage }
}

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0

async function refuseOtherFile(file: string): Promise<void> {
  const existing = statSync(file, { throwIfNoEntry: false })
  if (!existing) return
  if (existing.isDirectory()) throw new UserError(`${file} is a folder.`, 'Name a file in it.')
  if (!existing.isFile() || (existing.size > 0 && !(await readSeal(file)))) {
    throw new UserError(
      `${file} exists and is not a backup, so it is left as it is.`,
      'Choose another name.',
    )
  }
}

/** An earlier backup gives way only to a sound copy of the same workspace, or of one with all its assets. */
function refuseLoss({ folder }: Workspace, file: string, copy: string, damage: string[]): void {
  const left = `The earlier backup, ${file}, is left as it is.`
  if (damage.length > 0) {
    const more = damage.length > 1 ? ` So are ${damage.length - 1} more things.` : ''
    throw new UserError(
      `${damage[0]}${more} ${left}`,
      'Keep that backup, and save what is left under another name.',
    )
  }
  const refusal = (lack: string) =>
    new UserError(
      `The workspace ${folder} ${lack}. ${left}`,
      'Check that this is the right workspace, or choose another name.',
    )
  const [earlier, present] = [file, copy].map(contentsOf)
  if (present.names.size === 0) throw refusal('has no assets')
  if (present.identity === earlier.identity) return
  for (const [key, name] of earlier.names) {
    if (!present.names.has(key))
      throw refusal(`lacks the asset "${name}" of the backup that it would replace`)
  }
}

/** Between workspaces, an asset is known by its name together with its first measurement's time. */
function contentsOf(path: string): { names: Map<string, string>; identity: string | null } {
  const database = new Database(path, { readonly: true })
  const query = (sql: string) => database.prepare<[], [string, string]>(sql).raw().all()
  try {
    const assets = query(
      `SELECT json_array(name, (SELECT min(time) FROM measurements WHERE asset_id = a.id)), name
       FROM (SELECT id, coalesce(deleted_name, name) AS name FROM assets) a`,
    )
    const hasIdentity = query("SELECT 1 FROM sqlite_schema WHERE name = 'identity'").length > 0
    const identity = hasIdentity ? query('SELECT hex(id) FROM identity')[0][0] : null
    return { names: new Map(assets), identity }
  } catch (error) {
    if (isDamage(error)) return { names: new Map(), identity: null }
    throw error
  } finally {
    database.close()
  }
}

function copyAndCheck(workspace: Workspace, path: string, onShare: (share: number) => void) {
  let database: Database.Database | undefined
  try {
    // Unlike a copy of the pages, this leaves out every trace of what has been removed.
    workspace.sql('VACUUM INTO ?').run(path)
    database = new Database(path)
    if (!isSound(database)) throw damagedDatabase(workspace)
    addModelFiles(workspace.folder, database)
    return findDamage(workspaceOn(database, workspace.folder), onShare)
  } catch (error) {
    throw isDamage(error) ? damagedDatabase(workspace) : error
  } finally {
    database?.close()
  }
}

const damagedDatabase = ({ folder }: Workspace) =>
  new UserError(
    `The database of the workspace ${folder} is damaged, so no backup was written.`,
    'Check the disk, and restore a backup, which keeps the damaged file aside.',
  )

/** A model's file is written before its row, so listing them after the copy misses none. */
function addModelFiles(folder: string, backup: Database.Database): void {
  const models = modelsFolder(folder)
  backup.exec('CREATE TABLE backup_files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT')
  const insert = backup.prepare('INSERT INTO backup_files VALUES (?, ?)')
  const names = existsSync(models) ? readdirSync(models) : []
  backup.transaction(() => {
    for (const name of names.filter((one) => one.endsWith('.onnx'))) {
      insert.run(name, readFileSync(join(models, name)))
    }
  })()
}
