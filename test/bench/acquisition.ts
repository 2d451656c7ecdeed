import { execFileSync } from 'node:child_process'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { simulateLife } from '../../src-main/acquisition/gearbox/life.ts'
import { deleteMeasurements } from '../../src-main/history/delete-measurements.ts'
import { listMeasurements, loadWaveform } from '../../src-main/history/measurements.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { median } from '../../src-main/signal/statistics.ts'
import { PLAIN_SET_UP } from '../../src-main/vocabulary.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { examinationOf } from '../../src-main/workflows/monitor/examination.ts'
import { keepModels } from '../../src-main/workflows/monitor/models.ts'
import { launch } from '../e2e/launch.ts'
import { openLive } from '../e2e/live-actions.ts'
import { openService } from '../support/service.ts'
import { buildStandIn, mccSettings } from '../support/stand-ins/libraries.ts'
import { p2Frame, plugInCamera } from '../support/stand-ins/usb-camera.ts'

const row = (figure, value, target) => ({ figure, value, target })
const round = (value) => Number(value.toPrecision(3))

/** Recording under load for `seconds`, one assessment, and the Live view. It needs a build. */
export async function benchAcquisition({ seconds = 600 } = {}) {
  const service = openService()
  try {
    const { assetId } = await service.api.imports.simulate({ asset: 'taught', count: 100 })
    await service.api.labels.cluster({ assetId })
    return [
      ...(await recordWhileTraining(service, assetId, seconds)),
      ...(await assess(service, assetId)),
      ...(await drawLive(Math.min(seconds, 20))),
    ]
  } finally {
    await service.close()
  }
}

/** The real drivers on stand-ins: a ring that a thread fills in real time, and ffmpeg's pipe. */
async function recordWhileTraining({ api, listenToRecording, workspaceFolder }, taughtId, seconds) {
  const device = buildStandIn('libuldaq')
  device.cause('')
  const film = Array.from({ length: 101 }, (_, at) => p2Frame(at + 1))
  Object.assign(process.env, device.env, plugInCamera('p2', film).env)
  const { assetId } = await api.machine.save({ setUp: { ...PLAIN_SET_UP, name: 'recorded' } })
  const sources = [mccSettings(), { kind: 'camera', model: 'p2' }]
  await api.monitoring.save({ assetId, changes: { sources, intervalSeconds: 0 } })
  const before = childIds()
  const started = Promise.withResolvers()
  listenToRecording((news) => news.recorded && started.resolve())
  await api.monitoring.connect({ assetId, record: true })
  await started.promise
  const recorders = [process.pid, ...childIds().filter((id) => !before.includes(id))]

  let [recording, trainings] = [true, 0]
  const training = (async () => {
    for (; recording; trainings++) {
      await api.training.train({ assetId: taughtId, target: 'level', method: 'joint', fresh: true })
    }
  })()
  const delay = monitorEventLoopDelay()
  delay.enable()
  const memory = []
  for (let step = 0; step < 40; step++) {
    await setTimeout(25 * seconds)
    memory.push(residentMegabytes(recorders))
  }
  delay.disable()
  recording = false
  await api.monitoring.disconnect({ assetId })
  await training

  const { gaps } = await api.alarms.history({ assetId })
  const workspace = openWorkspace(workspaceFolder)
  const stored = listMeasurements(workspace, assetId)
  const { frames } = workspace
    .sql(
      'SELECT count(*) AS frames FROM frames JOIN measurements m ON m.id = measurement_id WHERE asset_id = ?',
    )
    .get(assetId)
  const breaks = countBreaks(workspace, stored)
  workspace.close()
  return [
    row(
      `1 s measurements of 6 channels stored back to back in ${seconds} s`,
      stored.length,
      `≥ ${seconds}`,
    ),
    row('of which with a frame of the 25 Hz camera', frames, 'all'),
    row('trainings meanwhile', trainings, '≥ 1'),
    row('gaps', gaps.length, 0),
    row('breaks in the stored sines, within and between measurements', breaks, 0),
    row(
      'recording processes’ memory in the second quarter, MB',
      round(median(memory.slice(10, 20))),
      '',
    ),
    row('and in the last quarter, MB', round(median(memory.slice(30))), 'flat'),
    row('main process’s delay, 99th percentile, ms', round(delay.percentile(99) / 1e6), '< 50'),
  ]
}

const ps = (...words) =>
  execFileSync('ps', words, { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))

const childIds = () =>
  ps('-A', '-o', 'pid=,ppid=,comm=')
    .filter(([, parent, name]) => Number(parent) === process.pid && name !== 'ps')
    .map(([id]) => Number(id))

const residentMegabytes = (ids) =>
  ps('-o', 'rss=', '-p', ids.join()).reduce((sum, [kilobytes]) => sum + kilobytes / 1000, 0)

/** In a sine each sample follows from the two before it, unless one was lost between them. */
function countBreaks(workspace, stored) {
  let [breaks, factor, tail] = [0, null, []]
  for (const { waveforms } of stored) {
    const samples = [...tail, ...loadWaveform(workspace, waveforms[0].id).samples]
    const inner = samples.slice(1, -1)
    const sum = (term) => inner.reduce((total, one, at) => total + term(one, at), 0)
    factor ??= sum((one, at) => one * (samples[at] + samples[at + 2])) / sum((one) => one * one)
    breaks += sum((one, at) => Math.abs(samples[at] + samples[at + 2] - factor * one) > 0.02)
    tail = samples.slice(-2)
  }
  return breaks
}

/** Each 1 s measurement of the simulated gearbox is met for the first time, with no cached features. */
async function assess({ workspaceFolder }, assetId) {
  const workspace = openWorkspace(workspaceFolder)
  workspace.sql('DELETE FROM feature_cache').run()
  const stored = listMeasurements(workspace, assetId)
  const ids = stored.map(({ id }) => id)
  const ask = keepModels(workspace, assetId)
  async function examine(id) {
    await ask(id)
    gradeAsset(workspace, assetId)
    examinationOf(workspace, assetId, id)
  }
  /** The engine grades the newest measurement, so these are stored one at a time. */
  function* arrivals(from, to) {
    deleteMeasurements(workspace, assetId, ids.slice(from))
    gradeAsset(workspace, assetId)
    const life = [...simulateLife({ count: ids.length, seed: 1, endTime: 0, intervalSeconds: 30 })]
    for (let at = from; at < to; at++) {
      const facts = { time: stored[at].time, spaced: false, file: null, group: null }
      yield storeMeasurement(workspace, assetId, { ...life[at], ...facts }).id
    }
  }
  async function pace(some, work) {
    const times = []
    for (const id of some) {
      const start = performance.now()
      await work(id)
      times.push(performance.now() - start)
    }
    return round(1000 / median(times))
  }
  const model = await pace(ids.slice(20, 45), ask)
  const whole = await pace(arrivals(45, 70), examine)
  workspace.close()
  return [
    row('one assessment by the joint model, × real time', model, '≥ 20'),
    row('with baseline, findings and thermal rise, × real time', whole, ''),
  ]
}

async function drawLive(seconds) {
  const app = await launch()
  try {
    const start = performance.now()
    await openLive(app, 'Simulated gearbox')
    const toSignals = (performance.now() - start) / 1000
    await app.page.getByRole('button', { name: 'Start recording' }).click()
    const { drawn, updates } = await app.page.evaluate(countFrames, seconds)
    return [
      row('from an empty workspace to live signals, s', round(toSignals), '< 60'),
      row('Live view while recording, frames drawn a second', round(drawn / seconds), '≥ 30'),
      row('answers with new signals a second', round(updates / seconds), ''),
    ]
  } finally {
    await app.close()
  }
}

/** Runs in the page. The waveforms' canvas is cleared once for each frame that is drawn on it. */
async function countFrames(seconds) {
  const pen = document.querySelector('canvas[aria-label="Waveforms"]').getContext('2d')
  const clear = pen.clearRect.bind(pen)
  let [drawn, updates] = [0, 0]
  pen.clearRect = (...box) => clear(...box) ?? drawn++
  new PerformanceObserver((list) => {
    updates += list.getEntries().filter(({ name }) => name.endsWith('signals')).length
  }).observe({ type: 'resource' })
  await new Promise((resolve) => window.setTimeout(resolve, 1000 * seconds))
  return { drawn, updates }
}
