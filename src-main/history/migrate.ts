import { dirname, join } from 'node:path'
import type { Database } from 'better-sqlite3'
import { UserError } from '../user-error.ts'
import { copyTables } from './copy-tables.ts'
import { copiesFolder } from './folders.ts'
import initial from './migrations/001-initial.ts'
import thermal from './migrations/002-thermal.ts'
import detector from './migrations/003-detector.ts'
import machine from './migrations/004-machine.ts'
import findings from './migrations/005-findings.ts'
import imports from './migrations/006-imports.ts'
import monitoring from './migrations/007-monitoring.ts'
import plant from './migrations/008-plant.ts'
import reports from './migrations/009-reports.ts'
import learning from './migrations/010-learning.ts'
import experiments from './migrations/011-experiments.ts'
import readings from './migrations/012-readings.ts'
import setUp from './migrations/013-set-up.ts'
import health from './migrations/014-health.ts'
import corrections from './migrations/015-corrections.ts'
import velocities from './migrations/016-velocities.ts'
import recording from './migrations/017-recording.ts'
import vouching from './migrations/018-vouching.ts'
import identity from './migrations/019-identity.ts'
import identification from './migrations/020-identification.ts'
import register from './migrations/021-register.ts'
import twins from './migrations/022-twins.ts'
import inbox from './migrations/023-inbox.ts'
import feeds from './migrations/024-feeds.ts'
import cases from './migrations/025-cases.ts'
import routes from './migrations/026-routes.ts'
import review from './migrations/027-review.ts'
import survey from './migrations/028-survey.ts'

/** A database at version N has had the first N. Released ones never change: add to the end. */
export const MIGRATIONS: readonly string[] = [
  initial,
  thermal,
  detector,
  machine,
  findings,
  imports,
  monitoring,
  plant,
  reports,
  learning,
  experiments,
  readings,
  setUp,
  health,
  corrections,
  velocities,
  recording,
  vouching,
  identity,
  identification,
  register,
  twins,
  inbox,
  feeds,
  cases,
  routes,
  review,
  survey,
]

export const versionOf = (database: Database) =>
  database.pragma('user_version', { simple: true }) as number

export function refuseNewerVersion(database: Database): void {
  if (versionOf(database) > MIGRATIONS.length) {
    throw new UserError(
      'This workspace was saved by a newer version of Millwright, and has been left untouched.',
      'Update Millwright to open it.',
    )
  }
}

/** Brings the database up to date, wholly or not at all, after copying the tables that change. */
export function migrate(database: Database, migrations = MIGRATIONS): void {
  if (versionOf(database) >= migrations.length) return
  database
    .transaction(() => {
      // Read again under the lock: another process may have just migrated.
      const version = versionOf(database)
      const pending = migrations.slice(version)
      if (version > 0 && pending.length > 0) {
        const copy = join(copiesFolder(dirname(database.name)), `tables-of-version-${version}.db`)
        copyTables(database.name, tablesChangedBy(pending.join('\n')), copy)
      }
      for (const migration of pending) database.exec(migration)
      database.pragma(`user_version = ${version + pending.length}`)
    })
    .immediate()
}

const CHANGE = /\b(?:ALTER TABLE|DROP TABLE|UPDATE|DELETE FROM|INTO)\s+(\w+)/gi

const tablesChangedBy = (sql: string) => new Set([...sql.matchAll(CHANGE)].map(([, name]) => name))
