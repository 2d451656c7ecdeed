import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { migrate, MIGRATIONS } from '../../src-main/history/migrate.ts'
import { fourStages } from '../support/histories.ts'
import { writeRecording } from '../support/recordings.ts'

const IMPORT = 'import --asset pump --rate 12000 --interval 60'

/** What is interrupted. Each runs in a copy of the folder that `prepare` fills. */
export const JOBS = {
  import: `${IMPORT} later`,
  labelling: 'label --asset pump --method plain',
  training: 'train --asset pump --target level --method spectral --sensors drive',
  migration: 'status --workspace first-version',
  backup: 'backup --out plant.mwbackup',
}

export const workspaceOf = (job) => (job === 'migration' ? 'first-version' : 'plant')

/** A workspace with measurements, labels, a model and a backup, and one of the first version. */
export async function prepare(folder, run) {
  fourStages().forEach(({ rms }, at) => {
    writeRecording(folder, `earlier/${at + 1}.csv`, rms)
    if (at % 3 === 0) writeRecording(folder, `later/${at + 1}.csv`, rms)
  })
  for (const line of [
    `${IMPORT} earlier`,
    'label --asset pump',
    'train --asset pump --target level --method spectral',
    JOBS.backup,
    'correct 3-5 --asset pump --condition loose',
  ]) {
    await run(line)
  }
  writeFirstVersion(folder)
}

/** The first version's tables, with the rows that today's workspace has in their columns. */
function writeFirstVersion(folder) {
  mkdirSync(join(folder, 'first-version'))
  const database = new Database(join(folder, 'first-version/millwright.db'))
  database.pragma('journal_mode = WAL')
  migrate(database, MIGRATIONS.slice(0, 1))
  database.prepare('ATTACH ? AS today').run(join(folder, 'plant/millwright.db'))
  const tables = ['assets', 'sensors', 'measurements', 'waveforms', 'waveform_samples', 'labels']
  for (const table of tables) {
    const [first, today] = ['main', 'today'].map((schema) =>
      database.pragma(`${schema}.table_info(${table})`).map(({ name }) => name),
    )
    const columns = first.filter((name) => today.includes(name))
    database.exec(`INSERT INTO main.${table} (${columns}) SELECT ${columns} FROM today.${table}`)
  }
  database.close()
}
