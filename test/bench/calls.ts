import { setTimeout as pause } from 'node:timers/promises'

const threadMs = () => {
  const { user, system } = process.threadCpuUsage()
  return (user + system) / 1000
}

/**
 * A call's wall time with its reply as JSON, and the longest that it held up this process's event
 * loop. `busyMs` is the longest by processor time, which other programs do not lengthen.
 */
export async function timeCall(call) {
  const longest = { blockedMs: 0, busyMs: 0 }
  let last = [performance.now(), threadMs()]
  function tick() {
    const now = [performance.now(), threadMs()]
    longest.blockedMs = Math.max(longest.blockedMs, Math.round(now[0] - last[0]))
    longest.busyMs = Math.max(longest.busyMs, Math.round(now[1] - last[1]))
    last = now
  }
  const timer = setInterval(tick, 2)
  try {
    const start = performance.now()
    const result = await call()
    const kB = Math.round((JSON.stringify(result)?.length ?? 0) / 1000)
    const ms = Math.round(performance.now() - start)
    tick()
    return { result, figures: { ms, ...longest, kB } }
  } finally {
    clearInterval(timer)
    // As a user does between two clicks.
    await pause(20)
  }
}

/** For each view, what it asks for on opening, and then what its controls ask for. */
export const VIEWS = {
  async Overview({ time }) {
    await time('assets.glance', undefined, 'with no verdict stored')
    await time('assets.overview', undefined, 'working out every verdict')
    for (const name of ['assets.glance', 'assets.deleted', 'plant.settings']) await time(name)
  },

  async Status({ time, asset }) {
    await time('assets.get', asset)
    const [{ id: sensorId, indicators }] = await time('health.sensors', asset)
    await time('health.trend', { ...asset, sensorId, indicator: indicators[0].indicator })
    await time('health.cases', { ...asset, all: true })
    await time('alarms.open', asset)
    await time('alarms.history', { ...asset, most: 500 })
    await time('plant.saveEvent', { ...asset, kind: 'lubrication' })
    await time('assets.get', asset, 'verdict after a change')
    await time('assets.refreshViews', asset, 'the other views’ summaries after a change')
  },

  async Live({ time, asset }) {
    await time('monitoring.connected')
    for (const name of ['setUp', 'status', 'signals']) await time(`monitoring.${name}`, asset)
    await time('alarms.history', asset)
  },

  async Analyse({ time, asset }) {
    const { chosen } = await time('analysis.browse', { ...asset, number: null })
    const measurement = { measurementId: chosen.id }
    await time('analysis.records', measurement)
    const [{ sensor }] = (await time('measurements.get', measurement)).waveforms
    const record = { ...measurement, sensor }
    await time('measurements.plot', record)
    await time('analysis.spectrum', record)
    await time('analysis.baseline', { ...asset, sensor })
    await time('diagnosis.measurement', measurement)
    await time('diagnosis.measurement', { measurementId: chosen.id - 30 }, 'not seen before')
    await time('analysis.wavelet', { ...record, units: null, seconds: null })
    await time('analysis.waterfall', { ...asset, sensor, until: null })
  },

  async Thermal({ time, asset }) {
    const { ids } = await time('thermal.timeline', asset)
    const [frame, earlier] = [-1, -2].map((at) => ({ frameId: ids.at(at) }))
    await time('thermal.frame', frame)
    await time('detector.regions', frame)
    await time('detector.boxes', frame)
    await time('detector.status')
    await time('thermal.trend', asset)
    await time('thermal.frame', earlier, 'another')
    await time('detector.regions', earlier, 'another')
  },

  async Train({ time, asset }) {
    await time('training.runs', asset)
    for (const target of ['level', 'condition'])
      await time('training.readiness', { ...asset, target }, target)
    await time('experiments.list', asset)
    await time('experiments.plan', { ...asset, target: 'level', compare: 'modalities' })
    await time('experiments.likeMachines', asset)
    await time('experiments.explain', asset)
  },

  async Report({ time, asset }) {
    const { id } = JSON.parse((await time('assessments.sheet', asset)).sheet)
    await time('assessments.page', { ...asset, measurementIds: id.slice(-10) })
    await time('reports.issued', asset)
    await time('reports.setUp')
    await time('reports.pdf', { ...asset, preview: true })
    await time('downloads.csv', asset)
  },

  async Import({ time, file, folder }) {
    await time('imports.browse', { path: folder })
    await time('imports.past', {})
    await time('imports.preview', { paths: [file], reading: {} })
  },

  async Workspace({ time }) {
    for (const name of ['safekeeping.folder', 'safekeeping.log']) await time(name)
  },

  async Label({ time, asset }) {
    const ids = JSON.parse((await time('labels.sheet', asset)).sheet).columns.id
    async function change(what, made) {
      await time('labels.change', { ...asset, ...made }, what)
      await time('labels.change', { ...asset, kind: 'undo' }, 'undo')
    }
    const correct = (count, field, value) => {
      const measurementIds = ids.slice(0, count)
      const made = { kind: 'correct', measurementIds, correction: { field, value } }
      return change(`${field} of ${measurementIds.length}`, made)
    }
    for (const count of new Set([1, 4000, Infinity].map((most) => Math.min(most, ids.length))))
      await correct(count, 'level', 1)
    await correct(100, 'condition', 'worn')
    await change('drag a boundary', { kind: 'drag', boundaries: [1.4, 2.4, 5] })
    await time('labels.change', { ...asset, kind: 'cluster' }, 'cluster')
  },
}
