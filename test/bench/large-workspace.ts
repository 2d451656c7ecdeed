import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as pause } from 'node:timers/promises'
import { createService } from '../../src-main/api/service.ts'
import { MIGRATIONS } from '../../src-main/history/migrate.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { pointsOf } from '../../src-main/vocabulary.ts'
import { clusterAsset } from '../../src-main/workflows/cluster.ts'
import { forkWorker } from '../../src-main/workflows/jobs/fork-worker.ts'
import { timeCommand } from './commands.ts'

const SIZE = { assets: 200, measurements: 1_000_000, longest: 86_400 }
const AREAS = ['Boiler house', 'Cooling', 'Kiln', 'Mill', 'Packing', 'Water treatment']
const KINDS = ['Pump', 'Fan', 'Gearbox', 'Compressor', 'Conveyor']

/**
 * Indicators without samples, for two sensors. The first asset has a month at 30 s and the others
 * are measured hourly; every seventh wears. Levels are stored for the first two alone.
 */
export function buildLargeWorkspace(folder, size = SIZE) {
  const workspace = openWorkspace(folder)
  const each = Math.ceil((size.measurements - size.longest) / (size.assets - 1))
  workspace.transaction(() => {
    // The triggers would take longer than the rows.
    const triggers = workspace
      .sql("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'")
      .all()
    for (const { name } of triggers) workspace.sql(`DROP TRIGGER ${name}`).run()
    for (let id = 1; id <= size.assets; id++) {
      const [count, stepMs] = id === 1 ? [size.longest, 30_000] : [each, 3_600_000]
      const end = Date.now() - ((id - 1) % 37) * 86_400_000
      insertAsset(workspace, {
        id,
        count,
        stepMs,
        end,
        wear: id % 7 === 1 ? 0.4 + ((id * 3) % 5) * 0.45 : 0,
      })
    }
    for (const { sql } of triggers) workspace.sql(sql).run()
  })
  for (const assetId of [1, 2]) clusterAsset(workspace, { assetId, method: 'baseline' })
  workspace.close()
}

function insertAsset(workspace, asset) {
  const { id } = asset
  const values = {
    ...asset,
    name: `${KINDS[id % KINDS.length]} ${id}`,
    area: AREAS[id % AREAS.length],
  }
  for (const statement of [
    `INSERT INTO assets (id, name, area, simulated, rpm, machine_class, measurement_count)
     VALUES (@id, @name, @area, 0, 1480, 'medium-flexible', @count)`,
    `INSERT INTO sensors (asset_id, name, kind, unit)
     VALUES (@id, 'drive end', 'vibration', 'g'), (@id, 'fan end', 'vibration', 'g')`,
    `WITH RECURSIVE back (n) AS (SELECT @count - 1 UNION ALL SELECT n - 1 FROM back WHERE n > 0)
     INSERT INTO measurements (asset_id, time, spaced) SELECT @id, @end - n * @stepMs, 0 FROM back`,
    `INSERT INTO waveforms (measurement_id, sensor_id, rate_hz, sample_count, digest, mean, rms, peak,
       kurtosis, velocity_rms)
     SELECT id, sensor, 25600, 25600, CAST(printf('%016d', 2 * id + sensor) AS BLOB), 0, rms, 4 * rms,
       3, 3 * rms
     FROM (SELECT m.id, s.id AS sensor, 0.4 * (1 + 0.04 * sin(m.id * m.id % 1009 + s.id))
         * exp(@wear * pow(1 - (@end - time) / (@count * @stepMs), 6)) AS rms
       FROM measurements m JOIN sensors s USING (asset_id) WHERE asset_id = @id)`,
  ]) {
    workspace.sql(statement).run(values)
  }
}

/** It takes some 400 MB, and is kept for the next run. */
export function largeWorkspace() {
  const folder =
    process.env.MILLWRIGHT_LARGE ?? join(tmpdir(), `millwright-large-${MIGRATIONS.join().length}`)
  const done = join(folder, 'built')
  if (existsSync(done)) return folder
  rmSync(join(folder, 'millwright.db'), { force: true })
  buildLargeWorkspace(folder)
  writeFileSync(done, '')
  return folder
}

/** Each call's wall time with its reply as JSON, and how long it held up the main process. */
export async function benchLargeWorkspace() {
  const folder = largeWorkspace()
  const workspace = openWorkspace(folder)
  workspace.sql('DELETE FROM digests').run()
  workspace.close()
  const startWorker = forkWorker(join(import.meta.dirname, '../../src-main/cli/worker.ts'))
  const { api, close } = createService({ workspaceFolder: folder, startWorker })
  const rows = []
  async function time(job, call) {
    const delay = monitorEventLoopDelay({ resolution: 5 })
    delay.enable()
    await pause(10)
    const [start, used] = [performance.now(), process.cpuUsage()]
    const result = await call()
    const kB = Math.round((JSON.stringify(result)?.length ?? 0) / 1000)
    const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(used)]
    await pause(10)
    delay.disable()
    const [blockedMs, mainCpuMs] = [delay.max / 1e6, (user + system) / 1000].map(Math.round)
    rows.push({ job, ms: Math.round(ms), blockedMs, mainCpuMs, kB })
    return result
  }

  await time('overview, with no verdict stored', api.assets.glance)
  await time('working out all 200 verdicts', api.assets.overview)
  await time('overview', api.assets.glance)
  for (const [assetId, size] of [
    [1, '86,400'],
    [2, '4,591'],
  ]) {
    await timeViews(api, assetId, (job, call) => time(`${size}: ${job}`, call))
  }
  await close()
  for (const line of ['--help', 'status', 'overview', 'asset --asset', 'event --asset']) {
    const { seconds } = timeCommand(folder, line, ...(line.endsWith('asset') ? ['Fan 1'] : []))
    rows.push({ job: `millwright ${line}`, ms: 1000 * seconds })
  }
  return rows
}

async function timeViews(api, assetId, time) {
  const { sheet } = await time('Status and Label', () => api.labels.sheet({ assetId }))
  const points = await time('unpacking it, in the window', () => [
    pointsOf(JSON.parse(sheet).columns).length,
  ])
  const ids = JSON.parse(sheet).columns.id
  const change = (made) => () => api.labels.change({ assetId, ...made })
  await time('open a point', () => api.measurements.get({ measurementId: ids[points[0] >> 1] }))
  for (const count of [1, 1000, 4000]) {
    const correction = { field: 'level', value: 1 }
    await time(
      `relabel ${count}`,
      change({ kind: 'correct', measurementIds: ids.slice(0, count), correction }),
    )
    await time(`undo ${count}`, change({ kind: 'undo' }))
  }
  await time('verdict after a change', () => api.assets.get({ assetId }))
  await time('drag a boundary', change({ kind: 'drag', boundaries: [1.4, 2.4, 5] }))
  await time('undo that', change({ kind: 'undo' }))
  await time('Analyse', () => api.analysis.browse({ assetId, number: null }))
  await time('Thermal', () => api.thermal.timeline({ assetId }))
  await time('Report: assessments', () => api.assessments.list({ assetId }))
}
