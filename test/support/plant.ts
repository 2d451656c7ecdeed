import { onTestFinished } from 'vitest'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { assetSummary } from '../../src-main/workflows/plant/overview.ts'
import { updateHealth } from '../../src-main/workflows/health/update.ts'
import { measurement, START } from './histories.ts'
import { testService } from './machines.ts'

export const [HOUR, DAY] = [3_600_000, 86_400_000]

/** An asset that grows by a measurement each `stepMs`, and whose verdict needs no child process. */
export function growingAsset({ stepMs = HOUR, start = START, ...settings } = {}) {
  const { api, workspaceFolder } = testService()
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)
  const { id: assetId } = ensureAsset(workspace, 'pump', false)
  updateAsset(workspace, assetId, settings)
  const random = createRandom(1)
  let steps = 0
  const now = () => start + steps * stepMs

  async function summary() {
    await updateHealth({ workspace, progress() {} }, {})
    return assetSummary(workspace, assetId)
  }

  function store(spec) {
    const made = measurement(random, { rms: {}, time: now(), ...spec })
    steps++
    return storeMeasurement(workspace, assetId, made).id
  }

  return {
    ...{ api, workspace, workspaceFolder, assetId, now, summary },
    add: (...specs) => workspace.transaction(() => specs.flat().map(store)),
    cases: (all = false) => api.health.cases({ assetId, all }),
    alarms: () => api.alarms.open({ assetId }),
    verdict: async () => (await summary()).verdict,
    repair: (more = {}) =>
      api.plant.saveEvent({ assetId, kind: 'repair', time: now() - 1, ...more }),
    async overrule(level) {
      await summary()
      await api.plant.overrule({ assetId, level, note: 'Looked at it' })
    },
  }
}
