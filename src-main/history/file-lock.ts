import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import Database from 'better-sqlite3'

const TAKE = { shared: 'BEGIN; SELECT count(*) FROM sqlite_schema', alone: 'BEGIN EXCLUSIVE' }

/**
 * A lock between processes, or null if another holds it. It is SQLite's lock on an empty file,
 * which the operating system lifts however its holder ends.
 */
export function lockFile(path: string, how: keyof typeof TAKE, waitMs = 0): Disposable | null {
  mkdirSync(dirname(path), { recursive: true })
  const file = new Database(path, { timeout: waitMs })
  try {
    file.pragma('journal_mode = MEMORY')
    file.exec(TAKE[how])
    return { [Symbol.dispose]: () => void file.close() }
  } catch (error) {
    file.close()
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') return null
    throw error
  }
}
