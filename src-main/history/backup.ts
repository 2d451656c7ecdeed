import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { renameSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Database from 'better-sqlite3'
import { UserError } from '../user-error.ts'
import { readSeal, sealFor, type OnShare } from './backup-file.ts'
import { databasePath, modelsFolder, removeDatabase } from './folders.ts'
import type { Workspace } from './workspace.ts'

const PAGES_A_STEP = 1024

/** Copying takes about this share of the time, and sealing the rest. */
const COPY_SHARE = 0.6

/** Saves the workspace as it is now, while others go on writing. The file appears only when whole. */
export async function writeBackup({ folder }: Workspace, file: string, onShare: OnShare) {
  await refuseOtherFile(file)
  mkdirSync(dirname(file), { recursive: true })
  const partial = `${file}.partial`
  removeDatabase(partial)
  try {
    await copyDatabase(folder, partial, (share) => onShare(COPY_SHARE * share))
    addModelFiles(folder, partial)
    const seal = await sealFor(partial, statSync(partial).size, (share) =>
      onShare(COPY_SHARE + (1 - COPY_SHARE) * share),
    )
    appendFileSync(partial, seal, { flush: true })
    renameSync(partial, file)
  } finally {
    removeDatabase(partial)
  }
  return { file, bytes: statSync(file).size }
}

async function refuseOtherFile(file: string): Promise<void> {
  const existing = statSync(file, { throwIfNoEntry: false })
  if (existing?.isDirectory()) throw new UserError(`${file} is a folder.`, 'Name a file in it.')
  if (existing?.size && !(await readSeal(file))) {
    throw new UserError(
      `${file} exists and is not a backup, so it is left as it is.`,
      'Choose another name.',
    )
  }
}

async function copyDatabase(folder: string, destination: string, onShare: OnShare) {
  const source = new Database(databasePath(folder))
  try {
    // Without one reading that lasts throughout, each write by another process restarts the copy.
    source.exec('BEGIN; SELECT count(*) FROM sqlite_schema')
    await source.backup(destination, {
      progress({ totalPages, remainingPages }) {
        onShare(1 - remainingPages / totalPages)
        return PAGES_A_STEP
      },
    })
  } finally {
    source.close()
  }
}

/** A model's file is written before its row, so listing them after the copy misses none. */
function addModelFiles(folder: string, destination: string): void {
  const models = modelsFolder(folder)
  const backup = new Database(destination)
  try {
    backup.pragma('journal_mode = DELETE')
    backup.exec('CREATE TABLE backup_files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT')
    const insert = backup.prepare('INSERT INTO backup_files VALUES (?, ?)')
    const names = existsSync(models) ? readdirSync(models) : []
    backup.transaction(() => {
      for (const name of names.filter((one) => one.endsWith('.onnx'))) {
        insert.run(name, readFileSync(join(models, name)))
      }
    })()
  } finally {
    backup.close()
  }
}
