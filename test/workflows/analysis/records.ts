import { onTestFinished } from 'vitest'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { floatsFromBlob } from '../../../src-main/history/blobs.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { AS_RECORDED, USUAL_SPECTRUM } from '../../../src-main/vocabulary.ts'
import { RATE_HZ } from '../../signal/signals.ts'
import { testService } from '../../support/machines.ts'

export const channel = (samples, more = {}) => ({
  ...{ sensor: 'drive', kind: 'vibration', unit: 'g', rateHz: RATE_HZ, samples },
  ...more,
})

/** The API on an empty asset. `store` adds a measurement, and gives the calls about its first record. */
export function bench(settings = {}) {
  const { api, workspaceFolder } = testService()
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)
  const { id: assetId } = ensureAsset(workspace, 'pump', false)
  updateAsset(workspace, assetId, settings)

  function store(waveforms, facts = {}) {
    const unstated = { time: null, spaced: false, file: null, rpm: null, load: null, group: null }
    const measurement = { ...unstated, waveforms, frames: [], ...facts }
    const measurementId = storeMeasurement(workspace, assetId, measurement).id
    const source = { measurementId, sensor: waveforms[0]?.sensor }
    const asked = (display) => ({ ...source, display: { ...AS_RECORDED, ...display } })
    return {
      ...source,
      facts: () => api.analysis.records(source),
      record: async () => (await api.analysis.records(source)).records[0],
      spectrum: (display = {}, more = {}) =>
        api.analysis.spectrum({ ...asked(display), settings: { ...USUAL_SPECTRUM, ...more } }),
      async waveform(display = {}, part = 0) {
        const answer = await api.measurements.plot({ ...asked(display), part })
        return { ...answer, values: floatsFromBlob(Buffer.from(answer.samples, 'base64')) }
      },
    }
  }
  return { api, workspace, assetId, store }
}
