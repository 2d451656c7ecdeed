import { existsSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import Database, { type Statement } from 'better-sqlite3'
import { toFailure, UserError } from '../user-error.ts'
import { lockFile } from './file-lock.ts'
import { databasePath, lockPath } from './folders.ts'
import { migrate, refuseNewerVersion, versionOf } from './migrate.ts'
import { partialFolder, removeAbandoned } from './partial.ts'

export interface Workspace {
  folder: string
  /** Prepares a statement once and keeps it. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row>
  /** All of `work` is stored or none of it. Calls may nest. */
  transaction<Result>(work: () => Result): Result
  /** After a removal, outside any transaction: the log still holds the pages as they were. */
  emptyLog(): void
  close(): void
}

/** Where the folder holds no workspace. `empty` stands in one that is read-only, and on no disk. */
export type IfAbsent = 'create' | 'refuse' | 'empty'

/** Longer than any one write by another Millwright process. */
const LOCK_WAIT_MS = 30_000

/** Emptying the log holds up every writer, so it does not wait for a long reader. */
const READER_WAIT_MS = 2000

/** SQLite's smallest page. It takes some shorter files for new databases, and deletes their logs. */
const LEAST_BYTES = 512

const RESTORE =
  'Restore a backup into it, which keeps the damaged file aside, or choose another folder.'

/** Opens the workspace in `folder`, upgrading it as needed. */
export function openWorkspace(folder: string, ifAbsent: IfAbsent = 'create'): Workspace {
  folder = resolve(folder)
  try {
    if (!hasWorkspace(folder)) {
      if (ifAbsent === 'refuse') throw noWorkspace(folder)
      if (ifAbsent === 'empty') return workspaceOn(emptyDatabase(), folder)
      createDatabase(folder)
    }
    removeAbandoned(folder)
    return workspaceOn(openDatabase(folder), folder)
  } catch (error) {
    if (error instanceof UserError) throw error
    throw cannotOpen(
      folder,
      (error as Error).message,
      isDamage(error)
        ? RESTORE
        : (toFailure(error).remedy ?? 'Choose a folder that you can write to.'),
    )
  }
}

/** A log without its database is what is left of one. */
export const hasWorkspace = (folder: string) =>
  ['', '-wal'].some((suffix) => existsSync(databasePath(folder) + suffix))

export function workspaceOn(database: Database.Database, folder: string): Workspace {
  const statements = new Map<string, Statement>()
  const transaction = database.transaction((work: () => unknown) => work())
  return {
    folder,
    sql<Row>(text: string) {
      if (!statements.has(text)) statements.set(text, database.prepare(text))
      return statements.get(text) as Statement<unknown[], Row>
    },
    transaction: <Result>(work: () => Result) => transaction.immediate(work) as Result,
    emptyLog() {
      database.pragma(`busy_timeout = ${READER_WAIT_MS}`)
      database.pragma('wal_checkpoint(TRUNCATE)')
      database.pragma(`busy_timeout = ${LOCK_WAIT_MS}`)
    },
    close: () => void database.close(),
  }
}

/** It appears only when whole, so that one with nothing in it is known to be damaged. */
function createDatabase(folder: string): void {
  using lock = lockFile(lockPath(folder, 'creating'), 'alone', LOCK_WAIT_MS)
  if (!lock) throw cannotOpen(folder, 'another program is still creating it', 'Try again.')
  if (hasWorkspace(folder)) return
  using partial = partialFolder(folder)
  writeFileSync(databasePath(partial.path), (blank ??= blankDatabase()))
  const database = new Database(databasePath(partial.path))
  try {
    database.exec('UPDATE identity SET id = randomblob(16)')
    database.pragma('journal_mode = WAL')
  } finally {
    database.close()
  }
  renameSync(databasePath(partial.path), databasePath(folder))
}

/** Running every migration takes far longer than copying the result. */
let blank: Buffer | undefined

function blankDatabase(): Buffer {
  const database = new Database(':memory:')
  database.pragma('page_size = 16384')
  migrate(database)
  const bytes = database.serialize()
  database.close()
  return bytes
}

function emptyDatabase(): Database.Database {
  const database = new Database((blank ??= blankDatabase()))
  database.pragma('query_only = ON')
  return database
}

export const isCutOff = (folder: string) =>
  (statSync(databasePath(folder), { throwIfNoEntry: false })?.size ?? 0) < LEAST_BYTES

function openDatabase(folder: string): Database.Database {
  const emptied = () => cannotOpen(folder, 'its database is missing, or has been emptied', RESTORE)
  if (isCutOff(folder)) throw emptied()
  const database = new Database(databasePath(folder), { timeout: LOCK_WAIT_MS })
  try {
    refuseNewerVersion(database)
    if (versionOf(database) === 0) throw emptied()
    database.pragma('journal_mode = WAL')
    // What has been acknowledged must survive a power cut.
    database.pragma('synchronous = FULL')
    database.pragma('foreign_keys = ON')
    // Otherwise what is removed stays in the file until its room is used again.
    database.pragma('secure_delete = ON')
    migrate(database)
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

const cannotOpen = (folder: string, cause: string, remedy: string) =>
  new UserError(`The workspace ${folder} cannot be opened: ${cause}.`, remedy)

const noWorkspace = (folder: string) =>
  new UserError(
    `There is no workspace in ${folder}.`,
    'Check --workspace, or start one with "millwright import" or "millwright simulate".',
  )

/** What `work` would give, with nothing of it stored. */
export function rehearse<Result>(workspace: Workspace, work: () => Result): Result {
  return workspace.transaction(() => {
    workspace.sql('SAVEPOINT rehearsal').run()
    const result = work()
    workspace.sql('ROLLBACK TO rehearsal').run()
    return result
  })
}

/** Whether SQLite found a file to be damaged, or no database at all. */
export const isDamage = (error: unknown) =>
  /^SQLITE_(CORRUPT|NOTADB)/.test((error as NodeJS.ErrnoException).code ?? '')

export const isSound = (database: Database.Database) =>
  database.pragma('quick_check', { simple: true }) === 'ok'
