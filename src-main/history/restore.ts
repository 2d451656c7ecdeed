import { chmodSync, copyFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { readdirSync, truncateSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import Database from 'better-sqlite3'
import { UserError } from '../user-error.ts'
import { readSeal, SEAL_BYTES, sealFor, type OnShare } from './backup-file.ts'
import { copiesFolder, databasePath, modelsFolder, removeDatabase } from './folders.ts'
import { refuseNewerVersion } from './migrate.ts'
import { hasWorkspace, isCutOff, isDamage, isSound } from './workspace.ts'

/**
 * Unpacks and checks a backup, or a database that a restore put aside, in the folder `staging`.
 * Nothing that the workspace uses changes before `swapInStaged`.
 */
export async function stageBackup(staging: string, file: string, onShare: OnShare): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new UserError(`There is no file ${file}.`, 'Check its name and folder.')
  }
  const staged = databasePath(staging)
  try {
    copyFileSync(file, staged)
    // A copy of a read-only file is read-only too.
    chmodSync(staged, 0o644)
    const seal = await readSeal(staged)
    if (seal) {
      const length = statSync(staged).size - SEAL_BYTES
      if (!seal.equals(await sealFor(staged, length, onShare))) throw notWhole(file)
      truncateSync(staged, length)
    }
    unpack(staging, file, seal !== null)
  } catch (error) {
    throw isDamage(error) ? notWhole(file) : error
  }
}

function unpack(staging: string, file: string, sealed: boolean): void {
  const database = new Database(databasePath(staging))
  try {
    refuseNewerVersion(database)
    const has = (table: string) =>
      database.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(table) !== undefined
    const isWhole = has('waveform_samples') && has('assets') && has('backup_files') === sealed
    if (!isWhole || !isSound(database)) throw notWhole(file)
    mkdirSync(modelsFolder(staging), { recursive: true })
    if (!sealed) return

    const files = database.prepare<[], { name: string; bytes: Buffer }>(
      'SELECT name, bytes FROM backup_files',
    )
    for (const { name, bytes } of files.iterate()) {
      writeFileSync(join(modelsFolder(staging), basename(name)), bytes, { flush: true })
    }
    database.pragma('secure_delete = ON')
    database.exec('DROP TABLE backup_files')
  } finally {
    database.close()
  }
}

function notWhole(file: string): UserError {
  return new UserError(
    `${file} is damaged, cut off, or not a Millwright backup. The workspace is unchanged.`,
    'Copy the file again, or use another backup.',
  )
}

/** Gives where the replaced database now lies, if there was one. Nothing may have it open. */
export function swapInStaged(staging: string, folder: string): string | null {
  const current = databasePath(folder)
  let aside: string | null = null
  if (!isCutOff(folder)) refuseIfInUse(folder)
  mkdirSync(modelsFolder(folder), { recursive: true })
  for (const name of readdirSync(modelsFolder(staging))) {
    renameSync(join(modelsFolder(staging), name), join(modelsFolder(folder), name))
  }
  if (hasWorkspace(folder)) {
    const moment = new Date().toISOString().replaceAll(':', '.')
    aside = join(copiesFolder(folder), `before-restore-${moment}.db`)
    mkdirSync(copiesFolder(folder), { recursive: true })
    for (const suffix of ['-wal', '']) {
      if (existsSync(current + suffix)) renameSync(current + suffix, aside + suffix)
    }
  }
  removeDatabase(current)
  renameSync(databasePath(staging), current)
  return aside
}

/** Leaving the write-ahead log needs the database alone, and folds the log into the one file. */
function refuseIfInUse(folder: string): void {
  const database = new Database(databasePath(folder), { timeout: 0 })
  try {
    database.pragma('journal_mode = DELETE')
  } catch (error) {
    if (isDamage(error)) return
    if ((error as NodeJS.ErrnoException).code !== 'SQLITE_BUSY') throw error
    throw new UserError(
      'The workspace is in use, so nothing was restored.',
      'Stop any recording, let other work end, close other Millwright windows, and try again.',
    )
  } finally {
    database.close()
  }
}
