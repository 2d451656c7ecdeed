import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'

/**
 * Gives what releases the right to record an asset, or null if another holds it. It is a lock on an
 * empty file, which the operating system lifts however its holder ends.
 */
export function lockRecording(folder: string, assetId: number): (() => void) | null {
  mkdirSync(join(folder, 'locks'), { recursive: true })
  const file = new Database(join(folder, 'locks', `recording-${assetId}`), { timeout: 0 })
  try {
    file.pragma('journal_mode = MEMORY')
    file.exec('BEGIN EXCLUSIVE')
    return () => void file.close()
  } catch (error) {
    file.close()
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') return null
    throw error
  }
}
