import { onTestFinished, vi } from 'vitest'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { gradeAsset } from '../../../src-main/workflows/health/grade-asset.ts'
import { testService } from '../../support/machines.ts'
import { DAY } from '../../support/plant.ts'
import { reading, RPM } from '../../support/plant-readings.ts'

export const NOW = Date.UTC(2025, 5, 1)

/** A small plant whose clock stands at `NOW`, and whose verdicts need no child process. */
export function routePlant() {
  vi.useFakeTimers({ now: NOW, toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const { api, workspaceFolder } = testService()
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)

  function asset(name, simulated = false) {
    const { id } = ensureAsset(workspace, name, simulated)
    updateAsset(workspace, id, { rpm: RPM, machineClass: 'medium-rigid' })
    return id
  }

  /** `sensors` has each one's velocity in mm/s, or the options of its waveform. */
  function visit(assetId, daysAgo, sensors) {
    const entries = Object.entries(sensors)
    storeMeasurement(workspace, assetId, {
      time: Date.now() - daysAgo * DAY,
      rpm: null,
      load: null,
      frames: [],
      spaced: false,
      file: 'visit',
      group: null,
      values: entries.flatMap(([sensor, value]) =>
        typeof value === 'number' ? { sensor, kind: 'vibration', unit: 'mm/s', value } : [],
      ),
      waveforms: entries.flatMap(([sensor, options]) =>
        typeof options === 'number' ? [] : reading({ ...options, sensor }).waveforms,
      ),
    })
    gradeAsset(workspace, assetId)
  }

  async function route(points, more = {}) {
    const listed = points.map(([assetId, sensor]) => ({ assetId, sensor }))
    const draft = { name: 'Monthly', everyDays: 28, points: listed, ...more }
    return (await api.routes.save(draft)).routeId
  }

  const pass = (days) => vi.setSystemTime(Date.now() + days * DAY)
  return { api, workspace, workspaceFolder, asset, visit, route, pass }
}
