import type { Database } from 'better-sqlite3'
import { UserError } from '../user-error.ts'
import initial from './migrations/001-initial.ts'
import thermal from './migrations/002-thermal.ts'
import detector from './migrations/003-detector.ts'
import machine from './migrations/004-machine.ts'
import findings from './migrations/005-findings.ts'
import imports from './migrations/006-imports.ts'
import monitoring from './migrations/007-monitoring.ts'
import plant from './migrations/008-plant.ts'
import reports from './migrations/009-reports.ts'

/** A database at version N has had the first N. Released ones never change: add to the end. */
const MIGRATIONS: readonly string[] = [
  initial,
  thermal,
  detector,
  machine,
  findings,
  imports,
  monitoring,
  plant,
  reports,
]

const versionOf = (database: Database) =>
  database.pragma('user_version', { simple: true }) as number

export function refuseNewerVersion(database: Database): void {
  if (versionOf(database) > MIGRATIONS.length) {
    throw new UserError(
      'This workspace was saved by a newer version of Millwright, and has been left untouched.',
      'Update Millwright to open it.',
    )
  }
}

export function migrate(database: Database, migrations = MIGRATIONS): void {
  const applyNext = database.transaction(() => {
    // Read again under the lock: another process may have just migrated.
    const version = versionOf(database)
    if (version >= migrations.length) return
    database.exec(migrations[version])
    database.pragma(`user_version = ${version + 1}`)
  })
  while (versionOf(database) < migrations.length) applyNext.immediate()
}
