import { ensureAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { AS_RECORDED, USUAL_SPECTRUM } from '../../src-main/vocabulary.ts'
import { measurement } from '../support/histories.ts'
import { openService } from '../support/service.ts'

const MEASUREMENTS = 86_400
const ROUNDS = 5

/** An asset with a day of measurements, of which the last holds 10 s at 12 kHz. */
function storeDay(folder) {
  const workspace = openWorkspace(folder)
  const { id: assetId } = ensureAsset(workspace, 'day', false)
  workspace
    .sql(
      `WITH RECURSIVE seconds (at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM seconds WHERE at < ?)
       INSERT INTO measurements (asset_id, time, spaced) SELECT ?, 1000 * at, 0 FROM seconds`,
    )
    .run(MEASUREMENTS - 1, assetId)
  const last = { rms: { drive: 1 }, length: 120_000, rpm: 1800, time: 1000 * MEASUREMENTS }
  const { id } = storeMeasurement(workspace, assetId, measurement(createRandom(1), last))
  workspace.close()
  return { assetId, source: { measurementId: id, sensor: 'drive' } }
}

/** What each call of the Analyse view costs the main process. */
export async function benchAnalysis() {
  const { api, workspaceFolder, close } = openService()
  const { assetId, source } = storeDay(workspaceFolder)
  const velocity = { ...source, display: { ...AS_RECORDED, quantity: 'velocity' } }
  const calls = {
    'Step through 86,400 measurements': () => api.analysis.browse({ assetId, number: null }),
    'Zone, markers and cautions': () => api.analysis.records(source),
    'Waveform of 10 s': () => api.measurements.plot(source),
    'Velocity waveform': () => api.measurements.plot(velocity),
    Spectrum: () => api.analysis.spectrum(source),
    'Velocity spectrum': () => api.analysis.spectrum(velocity),
    'Envelope spectrum': () =>
      api.analysis.spectrum({ ...source, settings: { ...USUAL_SPECTRUM, bandHz: [2000, 5000] } }),
    'Wavelet map': () => api.analysis.wavelet({ ...source, units: null, seconds: null }),
  }
  const rows = []
  for (const [call, run] of Object.entries(calls)) {
    const times = []
    for (let round = 0; round < ROUNDS; round++) {
      const start = process.threadCpuUsage()
      await run()
      const { user, system } = process.threadCpuUsage(start)
      times.push(Math.round((user + system) / 1000))
    }
    rows.push({ call, firstMs: times[0], medianMs: times.toSorted((a, b) => a - b)[ROUNDS >> 1] })
  }
  await close()
  return rows
}
