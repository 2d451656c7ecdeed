import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import Database from 'better-sqlite3'
import { removeDatabase } from './folders.ts'

/** Saves the committed rows of those `names` that are tables of `source`, as a new database. */
export function copyTables(source: string, names: Set<string>, destination: string): void {
  mkdirSync(dirname(destination), { recursive: true })
  // An earlier copy is of an upgrade that did not happen, and so of the same tables.
  removeDatabase(destination)
  const copy = new Database(destination)
  try {
    copy.prepare('ATTACH ? AS source').run(source)
    const tables = copy.prepare("SELECT name FROM source.sqlite_schema WHERE type = 'table'")
    for (const name of tables.pluck().all() as string[]) {
      if (names.has(name)) copy.exec(`CREATE TABLE main.${name} AS SELECT * FROM source.${name}`)
    }
  } finally {
    copy.close()
  }
}
