import { encode } from 'fast-png'
import { onTestFinished } from 'vitest'
import { listMeasurements, loadWaveform } from '../../src-main/history/measurements.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { importSources } from '../../src-main/workflows/import/import.ts'
import { scratchFolder } from './scratch.ts'

/** A new workspace to import into, with tasks run in this process. */
export function importer() {
  const workspace = openWorkspace(scratchFolder())
  onTestFinished(workspace.close)
  const context = { workspace, progress() {} }
  const run = (options) =>
    importSources(context, { asset: 'pump', reading: {}, settings: {}, ...options })
  const measurements = (assetId = 1) => listMeasurements(workspace, assetId)
  const waveformsOf = (measurement) =>
    measurement.waveforms.map(({ id }) => loadWaveform(workspace, id))
  const count = (table) => workspace.sql(`SELECT count(*) AS rows FROM ${table}`).get().rows
  return { workspace, context, run, measurements, waveformsOf, count }
}

/** A 16-bit picture, at 0.01 K a count, that warms from `celsius` by a degree across. */
export function thermalPng(celsius) {
  const data = Uint16Array.from(
    { length: 32 * 24 },
    (_, at) => 27_315 + 100 * celsius + Math.round((100 * (at % 32)) / 31),
  )
  return Buffer.from(encode({ width: 32, height: 24, data, channels: 1, depth: 16 }))
}
