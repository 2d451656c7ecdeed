import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { simulateLife } from '../../src-main/acquisition/gearbox/life.ts'
import { ensureAsset } from '../../src-main/history/assets.ts'
import { framesOfMeasurement } from '../../src-main/history/frames.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { thermogramOf } from '../../src-main/signal/radiometry.ts'
import { paintThermogram } from '../../src-main/vocabulary.ts'
import { frameView } from '../../src-main/workflows/thermal/frame-view.ts'
import { examineFrame } from '../../src-main/workflows/thermal/rise.ts'
import { sceneLoader } from '../../src-main/workflows/thermal/scenes.ts'
import { thermalTimeline } from '../../src-main/workflows/thermal/trend.ts'

const MONTH = 86_400
const ROUNDS = 8

/** The simulated gearbox's frame, enlarged to a width of `width`. */
function enlarged(frame, width) {
  const [factor, height] = [frame.width / width, 0.75 * width]
  const counts = Uint16Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)].map((place) => Math.floor(place * factor))
    return frame.counts[y * frame.width + x]
  })
  return { ...frame, width, height, counts }
}

/** The least processor time of a few rounds. */
function milliseconds(work) {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = process.cpuUsage()
    work()
    const { user, system } = process.cpuUsage(start)
    return (user + system) / 1000
  })
  return Number(Math.min(...times).toFixed(1))
}

export function benchThermal() {
  const folder = mkdtempSync(join(tmpdir(), 'millwright-'))
  const workspace = openWorkspace(folder)
  const life = [...simulateLife({ count: 2, seed: 1, endTime: 1e12, intervalSeconds: 86_400 })]
  const facts = { waveforms: [], spaced: false, file: null, group: null }
  // A new loader each time, so that no frame or alignment is remembered between rounds.
  const riseOf = (frameId) => examineFrame(workspace, sceneLoader(workspace), frameId)
  const rows = [160, 256, 640].flatMap((width) => {
    const assetId = ensureAsset(workspace, `${width}`, true).id
    const captures = life.map((one) => ({
      ...one,
      ...facts,
      frames: [enlarged(one.frames[0], width)],
    }))
    const [, { id }] = captures.map((one) => storeMeasurement(workspace, assetId, one))
    const [{ id: frameId }] = framesOfMeasurement(workspace, id)
    const jobs = {
      'Temperature rise': () => riseOf(frameId),
      'A frame for the view': () => frameView(workspace, frameId),
      'Counts to colours': () => paintThermogram(thermogramOf(captures[1].frames[0])),
    }
    return Object.entries(jobs).map(([job, work]) => ({
      job: `${job}, ${width}×${0.75 * width}`,
      ms: milliseconds(work),
    }))
  })

  // Listing touches no pixels, so the month needs none.
  workspace.transaction(() => {
    const measure = workspace.sql(
      'INSERT INTO measurements (asset_id, time, spaced) VALUES (1, ?, 0)',
    )
    const frame = workspace.sql(
      `INSERT INTO frames (measurement_id, sensor_id, width, height, radiometric, digest, max_c)
       VALUES (?, 1, 160, 120, 1, x'00', 50)`,
    )
    for (let at = 1; at <= MONTH; at++) frame.run(measure.run(1e12 + 30_000 * at).lastInsertRowid)
  })
  rows.push(
    {
      job: `Timeline of ${MONTH} frames`,
      ms: milliseconds(() => thermalTimeline(workspace, { assetId: 1 })),
    },
    {
      job: `Temperature rise among ${MONTH}`,
      ms: milliseconds(() => riseOf(2)),
    },
  )
  workspace.close()
  rmSync(folder, { recursive: true })
  return rows
}
