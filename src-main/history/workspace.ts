import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import Database, { type Statement } from 'better-sqlite3'
import { toFailure, UserError } from '../user-error.ts'
import { databasePath } from './folders.ts'
import { migrate, refuseNewerVersion } from './migrate.ts'

export interface Workspace {
  folder: string
  /** Prepares a statement once and keeps it. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row>
  /** All of `work` is stored or none of it. Calls may nest. */
  transaction<Result>(work: () => Result): Result
  close(): void
}

/** Longer than any one write by another Millwright process. */
const LOCK_WAIT_MS = 30_000

/** Opens the workspace in `folder`, creating or upgrading it as needed. */
export function openWorkspace(folder: string): Workspace {
  folder = resolve(folder)
  const database = openDatabase(folder)
  const statements = new Map<string, Statement>()
  const transaction = database.transaction((work: () => unknown) => work())
  return {
    folder,
    sql<Row>(text: string) {
      if (!statements.has(text)) statements.set(text, database.prepare(text))
      return statements.get(text) as Statement<unknown[], Row>
    },
    transaction: <Result>(work: () => Result) => transaction.immediate(work) as Result,
    close: () => void database.close(),
  }
}

function openDatabase(folder: string): Database.Database {
  let database: Database.Database | undefined
  try {
    mkdirSync(folder, { recursive: true })
    database = new Database(databasePath(folder), { timeout: LOCK_WAIT_MS })
    refuseNewerVersion(database)
    database.pragma('page_size = 16384')
    database.pragma('journal_mode = WAL')
    // What has been acknowledged must survive a power cut.
    database.pragma('synchronous = FULL')
    database.pragma('foreign_keys = ON')
    migrate(database)
    return database
  } catch (error) {
    database?.close()
    if (error instanceof UserError) throw error
    throw new UserError(
      `The workspace ${folder} cannot be opened: ${(error as Error).message}.`,
      isDamage(error)
        ? 'Restore a backup into it, which keeps the damaged file aside, or choose another folder.'
        : (toFailure(error).remedy ?? 'Choose a folder that you can write to.'),
    )
  }
}

/** Whether SQLite found a file to be damaged, or no database at all. */
export const isDamage = (error: unknown) =>
  /^SQLITE_(CORRUPT|NOTADB)/.test((error as NodeJS.ErrnoException).code ?? '')
