import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { toBlob } from '../../src-main/history/blobs.ts'
import { digestOfBytes } from '../../src-main/history/damage.ts'
import { MIGRATIONS } from '../../src-main/history/migrate.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { moments } from '../../src-main/signal/moments.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { CENTIKELVIN } from '../../src-main/vocabulary.ts'
import { clusterAsset } from '../../src-main/workflows/label/cluster.ts'
import { fourStages, signal, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { frameOf, pumpScene } from '../support/thermal.ts'
import { timeCommand } from './commands.ts'

const SIZE = { assets: 200, measurements: 1_000_000, longest: 86_400 }
const AREAS = ['Boiler house', 'Cooling', 'Kiln', 'Mill', 'Packing', 'Water treatment']
const KINDS = ['Pump', 'Fan', 'Gearbox', 'Compressor', 'Conveyor']
const STEP_MS = 30_000
const SHORT_SAMPLES = 256

/** The asset that is timed, in both workspaces. It has a model, waveforms and frames. */
export const ASSET = 'Fan 1'

/** The demo's 300 measurements of the simulated gearbox. */
const smallWorkspace = () =>
  copyOfKept('small', (folder) => {
    timeCommand(folder, 'simulate --count 300 --asset', ASSET)
    teach(folder)
    timeCommand(folder, 'assess --asset', ASSET)
  })

/**
 * `ASSET` has a month at 30 s, of which the last hour has whole records and frames, and the rest
 * short and small ones. The others are measured hourly and have indicators alone; every seventh wears.
 */
const largeWorkspace = () =>
  copyOfKept('large', (folder) => {
    const whole = storeLastHour(folder)
    teach(folder)
    const workspace = openWorkspace(folder)
    workspace.transaction(() => withoutTriggers(workspace, () => fill(workspace, whole)))
    regradeEverything(workspace)
    for (const assetId of [1, 2]) clusterAsset(workspace, { assetId, method: 'baseline' })
    workspace.close()
  })

/** Each gives the folder of a copy, which may be changed. */
export const WORKSPACES = { small: smallWorkspace, large: largeWorkspace }

/** It is built once and kept for later runs: the large one takes some 700 MB. */
export function copyOfKept(name, build) {
  const kept = join(tmpdir(), `millwright-${name}-${MIGRATIONS.join().length}`)
  const done = join(kept, 'built')
  if (!existsSync(done)) {
    rmSync(kept, { recursive: true, force: true })
    mkdirSync(kept)
    build(kept)
    writeFileSync(done, '')
  }
  const folder = scratchFolder()
  cpSync(kept, folder, { recursive: true })
  return folder
}

function teach(folder) {
  timeCommand(folder, 'label --asset', ASSET)
  timeCommand(folder, 'train --target level --method spectral --asset', ASSET)
}

function storeLastHour(folder) {
  const stages = fourStages({ length: 24_000 })
  const start = Date.now() - stages.length * STEP_MS
  const specs = stages.map((spec, at) => ({
    ...spec,
    time: start + at * STEP_MS,
    frames: [frameOf(pumpScene({ seed: at + 1 }))],
  }))
  storeHistory(folder, specs, { name: ASSET, rpm: 1480, machineClass: 'medium-flexible' })
  return { count: specs.length, start }
}

/** Marks every asset as changed from its first measurement on, as the triggers do. */
export const regradeEverything = (workspace) =>
  workspace.sql('UPDATE assets SET changed_from = -1e18').run()

/** The triggers would take longer than the rows. */
function withoutTriggers(workspace, work) {
  const triggers = workspace.sql("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").all()
  for (const { name } of triggers) workspace.sql(`DROP TRIGGER ${name}`).run()
  work()
  for (const { sql } of triggers) workspace.sql(sql).run()
}

function fill(workspace, whole) {
  const run = (statements, values) => statements.forEach((one) => workspace.sql(one).run(values))
  const count = SIZE.longest - whole.count
  run(HISTORY, { id: 1, count, stepMs: STEP_MS, end: whole.start - STEP_MS, wear: 1.75 })
  const pixels = toBlob(frameOf(pumpScene().subarray(0, 16 * 12), 16).counts)
  const scale = JSON.stringify(CENTIKELVIN)
  run(RECORDS, { after: whole.count, scale, pixels, digest: digestOfBytes(pixels) })
  addSamples(workspace, whole.count)
  for (let id = 2; id <= SIZE.assets; id++) {
    run([...SET_UP, ...HISTORY], {
      id,
      name: `${KINDS[id % KINDS.length]} ${id}`,
      area: AREAS[id % AREAS.length],
      count: Math.ceil((SIZE.measurements - SIZE.longest) / (SIZE.assets - 1)),
      stepMs: 3_600_000,
      end: Date.now() - ((id - 1) % 37) * 86_400_000,
      wear: id % 7 === 1 ? 0.4 + ((id * 3) % 5) * 0.45 : 0,
    })
  }
}

/** One short record, scaled to each row's RMS. */
function addSamples(workspace, after) {
  const samples = signal(createRandom(1), 0.4, { length: SHORT_SAMPLES })
  const own = moments(samples)
  const rows = workspace.sql('SELECT id, rms FROM waveforms WHERE measurement_id > ?').all(after)
  for (const { id, rms } of rows) {
    const scaled = samples.map((sample) => ((sample - own.mean) * rms) / own.rms)
    workspace.sql('INSERT INTO waveform_samples VALUES (?, ?)').run(id, toBlob(scaled))
  }
}

const SET_UP = [
  `INSERT INTO assets (id, name, area, simulated, rpm, machine_class)
   VALUES (@id, @name, @area, 0, 1480, 'medium-flexible')`,
  `INSERT INTO sensors (asset_id, name, kind, unit)
   VALUES (@id, 'drive', 'vibration', 'g'), (@id, 'fan', 'vibration', 'g')`,
]

const HISTORY = [
  'UPDATE assets SET measurement_count = measurement_count + @count WHERE id = @id',
  `WITH RECURSIVE back (n) AS (SELECT @count - 1 UNION ALL SELECT n - 1 FROM back WHERE n > 0)
   INSERT INTO measurements (asset_id, time, spaced) SELECT @id, @end - n * @stepMs, 0 FROM back`,
  `INSERT INTO waveforms (measurement_id, sensor_id, rate_hz, sample_count, digest, mean, rms, peak,
     kurtosis, velocity_rms)
   SELECT id, sensor, 12000, ${SHORT_SAMPLES}, CAST(printf('%016d', 2 * id + sensor) AS BLOB), 0, rms,
     4 * rms, 3, 3 * rms
   FROM (SELECT m.id, s.id AS sensor, 0.4 * (1 + 0.04 * sin(m.id * m.id % 1009 + s.id))
       * exp(@wear * pow(1 - (@end - time) / (@count * @stepMs), 6)) AS rms
     FROM measurements m JOIN sensors s USING (asset_id)
     WHERE asset_id = @id AND time <= @end AND kind = 'vibration')`,
]

/** While the first asset is the only one. Its first frames, which are the baseline, are whole too. */
const RECORDS = [
  `INSERT INTO frames (measurement_id, sensor_id, width, height, radiometric, digest, min_c, mean_c,
     max_c)
   SELECT m.id, s.id, 16, 12, 1, @digest, 19.8, 20, 20.2
   FROM measurements m, sensors s WHERE m.id > @after AND kind = 'thermal'`,
  'INSERT INTO frame_pixels SELECT id, @scale, @pixels FROM frames WHERE measurement_id > @after',
  `UPDATE frames SET (width, height, digest) = (SELECT width, height, digest FROM frames WHERE id = 1)
   WHERE id BETWEEN @after + 1 AND 3 * @after`,
  `UPDATE frame_pixels SET pixels = (SELECT pixels FROM frame_pixels WHERE frame_id = 1)
   WHERE frame_id BETWEEN @after + 1 AND 3 * @after`,
  `REPLACE INTO assessments
   SELECT model_id, id, time, 0, 0.9 + 0.09 * sin(id), 0, 0, '["drive","fan"]', '[]'
   FROM active_models, measurements WHERE id > @after`,
]
