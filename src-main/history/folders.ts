import { rmSync } from 'node:fs'
import { join } from 'node:path'

/** Where a workspace keeps each thing. */
export const databasePath = (folder: string) => join(folder, 'millwright.db')
export const modelsFolder = (folder: string) => join(folder, 'models')
export const logPath = (folder: string) => join(folder, 'millwright.log')
export const lockPath = (folder: string, name: string) => join(folder, 'locks', name)

/** What an upgrade or a restore replaced. */
export const copiesFolder = (folder: string) => join(folder, 'copies')

/** With the files that SQLite keeps beside it. */
export function removeDatabase(path: string): void {
  for (const suffix of ['', '-journal', '-wal', '-shm']) rmSync(path + suffix, { force: true })
}
