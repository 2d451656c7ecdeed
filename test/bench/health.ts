import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROUTE_FAULTS } from '../../src-main/acquisition/plant/defect.ts'
import { simulateMachine, simulateVisit } from '../../src-main/acquisition/plant/route.ts'
import { synthesize } from '../../src-main/acquisition/plant/synthesis.ts'
import { writeWav } from '../../src-main/formats/write-wav.ts'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { median, range } from '../../src-main/signal/statistics.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { createIngestWorker } from '../../src-main/workflows/monitor/ingest-worker.ts'
import { scratchFolder } from '../support/scratch.ts'
import { writeFile } from '../support/write-files.ts'
import { timeCommand } from './commands.ts'

const START = Date.UTC(2024, 0, 1)
const RPM = 1480

const rounded = (value) => Number(value.toFixed(2))
const isoTime = (time) => new Date(time).toISOString().replace('.000', '')
const csv = (rows) => rows.map((cells) => `${cells.join(',')}\n`).join('')
const scattered = (random) => Math.exp(0.05 * random.normal())

/** The shortest record that still has an ISO velocity. */
const SHORT = { rateHz: 2560, seconds: 0.4 }

const READINGS = {
  'overall values': (random) => ({
    waveforms: [],
    values: [{ sensor: 'drive', kind: 'vibration', unit: 'mm/s', value: 1.2 * scattered(random) }],
  }),
  'short waveforms'(random) {
    const lines = [{ hz: RPM / 60, level: 0.02 * scattered(random) }]
    const modes = [600, 950].map((hz) => ({ hz, damping: 0.1, share: 0.5 }))
    const samples = synthesize(lines, [{ modes, rms: 0.1 * scattered(random) }], SHORT, random)
    return {
      waveforms: [{ sensor: 'drive', kind: 'vibration', unit: 'g', rateHz: SHORT.rateHz, samples }],
    }
  },
}

/** Untimed, so that neither the compiler nor an ingest worker's first look at its asset counts. */
const WARM_UP = 20
const ROUNDS = 101

/** One more reading from arrival to verdict, after few and after many. The target is a ratio of 1.2. */
export async function benchReading({ few = 100, many = 100_000 } = {}) {
  const rows = []
  for (const [readings, make] of Object.entries(READINGS)) {
    const assets = [few, many].map((count) => recordingAsset(make, count - WARM_UP))
    // In turns, so that a slow spell of the machine falls on both.
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      for (const asset of round % 2 === 0 ? assets : assets.toReversed()) await asset.addOne()
    }
    for (const clock of ['wall', 'processor']) {
      const [afterFew, afterMany] = assets.map(({ times }) =>
        median(times.slice(WARM_UP).map((time) => time[clock])),
      )
      rows.push({
        readings,
        clock,
        [`ms after ${few}`]: rounded(afterFew),
        [`ms after ${many}`]: rounded(afterMany),
        ratio: rounded(afterMany / afterFew),
      })
    }
    for (const asset of assets) await asset.remove()
  }
  return rows
}

/** A healthy asset, alone in its workspace, with `count` graded readings a minute apart. */
function recordingAsset(make, count) {
  const workspace = openWorkspace(scratchFolder())
  const { id: assetId } = ensureAsset(workspace, 'Pump', true)
  updateAsset(workspace, assetId, { rpm: RPM, machineClass: 'medium-rigid' })
  const random = createRandom(1)
  let time = START
  const next = () => ({ ...make(random), time: (time += 60_000), rpm: RPM, load: null, frames: [] })
  const facts = { spaced: false, file: null, group: null, pairWithinSeconds: 0 }
  workspace.transaction(() => {
    for (let at = 0; at < count; at++) storeMeasurement(workspace, assetId, { ...next(), ...facts })
  })
  gradeAsset(workspace, assetId)

  const ingest = createIngestWorker(workspace, assetId)
  const times = []
  return {
    times,
    async addOne() {
      const capture = next()
      const [start, usage] = [performance.now(), process.cpuUsage()]
      const { id, trouble } = ingest.store({ capture, file: null, origin: 'stream' })
      if (trouble) throw new Error(trouble.reason)
      await ingest.examine({ id })
      const { user, system } = process.cpuUsage(usage)
      times.push({ wall: performance.now() - start, processor: (user + system) / 1000 })
    },
    async remove() {
      await ingest.close()
      rmSync(workspace.folder, { recursive: true })
    },
  }
}

/** A year of hourly values, imported and graded. The targets are 2 minutes and 1 GB. */
export function benchYear({ sensors = 500, hours = 8760 } = {}) {
  const times = range(hours).map((hour) => isoTime(START + 3_600_000 * hour))
  return [10, 1].flatMap((sensorsEach) => {
    const [folder, random] = [scratchFolder(), createRandom(1)]
    const manifest = range(sensors / sensorsEach).map((at) => {
      const levels = range(sensorsEach).map(() => 0.5 + 1.5 * random.uniform())
      const header = ['Time', ...levels.map((_, point) => `Point ${point + 1} (mm/s)`)]
      const rows = times.map((time) => [
        time,
        ...levels.map((level) => (level * scattered(random)).toFixed(3)),
      ])
      writeFile(`log-${at}.csv`, csv([header, ...rows]), folder)
      return [`log-${at}.csv`, `Machine ${at + 1}`]
    })
    writeFile('manifest.csv', csv([['file', 'asset'], ...manifest]), folder)
    const job = `${manifest.length} assets of ${sensorsEach}`
    const rows = timeToOverview(folder, job, { table: 'overall_values', count: sensors * hours })
    rmSync(folder, { recursive: true })
    return rows
  })
}

/** One machine in this many has a fault, and the visit is one at which that is plain. */
const FAULTY_EVERY = 10
const PLAIN_VISIT = 10

/** One visit to a simulated route, from files to the overview. The target is 3 times the peer's speed. */
export function benchRoute({ machines = 200 } = {}) {
  const folder = scratchFolder()
  const manifest = range(machines).flatMap((index) => {
    const fault = index % FAULTY_EVERY ? null : ROUTE_FAULTS[index % ROUTE_FAULTS.length]
    const machine = simulateMachine({ seed: 1, index, fault })
    const visit = simulateVisit(machine, PLAIN_VISIT, { rateHz: 25_600, seconds: 2 })
    return visit.map(({ time, rpm, waveforms }) => {
      const [{ sensor, unit }] = waveforms
      const file = `${machine.name}/${sensor}.wav`
      writeFile(file, writeWav(waveforms), folder)
      return [file, machine.name, sensor, isoTime(time), rpm, unit]
    })
  })
  writeFile(
    'manifest.csv',
    csv([['file', 'asset', 'sensor', 'time', 'rpm', 'unit'], ...manifest]),
    folder,
  )

  const job = `${manifest.length} files`
  const rows = timeToOverview(folder, job, { table: 'waveforms', count: manifest.length })
  const peerSeconds = timePeer(folder)
  rmSync(folder, { recursive: true })
  const both = rows.pop()
  return [
    ...rows,
    { ...both, peerSeconds, timesFaster: peerSeconds && rounded(peerSeconds / both.seconds) },
  ]
}

/** Imports the folder's manifest and lists the overview, which waits for every verdict. */
function timeToOverview(folder, job, expected) {
  const imported = timeCommand(folder, 'import --manifest manifest.csv')
  const listed = timeCommand(folder, 'overview')

  const workspace = openWorkspace(folder)
  const { count } = workspace.sql(`SELECT count(*) AS count FROM ${expected.table}`).get()
  workspace.close()
  if (count !== expected.count)
    throw new Error(`${count} of ${expected.count} readings were stored.`)

  const both = {
    seconds: rounded(imported.seconds + listed.seconds),
    cpuSeconds: imported.cpuSeconds && rounded(imported.cpuSeconds + listed.cpuSeconds),
    peakMb: imported.peakMb && Math.max(imported.peakMb, listed.peakMb),
  }
  return Object.entries({ import: imported, overview: listed, both }).map(([part, figures]) => ({
    job: `${job}: ${part}`,
    ...figures,
  }))
}

function timePeer(folder) {
  const { MILLWRIGHT_PYTHON: python, MILLWRIGHT_PEERS: peers } = process.env
  if (!python || !peers) return null
  // SciPy warns of the chunk that holds our files' names and units.
  const command = ['-W', 'ignore', join(peers, 'route_peer.py'), folder]
  return JSON.parse(execFileSync(python, command, { encoding: 'utf8' })).seconds
}
