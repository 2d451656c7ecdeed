import { expect, test } from 'vitest'
import { SHORT_HISTORY } from '../../../src-main/api/long-history.ts'
import { fourStages, steady } from '../../support/histories.ts'
import { growingAsset } from '../../support/plant.ts'
import { frameOf, pumpScene } from '../../support/thermal.ts'

/** What the screens ask for on opening, as pairs of a call's name and its input. */
function screensCalls({ assetId, measurementId, sensorId, frameId }) {
  const each = (input, names) => names.split(/\s+/).map((name) => [name, input])
  const record = { measurementId, sensor: 'drive' }
  return [
    ...each(undefined, 'assets.list assets.glance assets.overview plant.settings reports.setUp'),
    ...each(
      { assetId },
      `assets.get health.sensors health.history health.cases alarms.open alarms.history
       machine.get measurements.sensors monitoring.setUp monitoring.status labels.sheet
       assessments.sheet training.runs reports.issued thermal.timeline thermal.trend diagnosis.latest`,
    ),
    ...each({ measurementId }, 'measurements.get analysis.records diagnosis.measurement'),
    ...each(record, 'measurements.plot analysis.spectrum'),
    ...each({ frameId }, 'thermal.frame detector.boxes'),
    ['health.trend', { assetId, sensorId, indicator: 'acceleration' }],
    ['analysis.browse', { assetId, number: null }],
    ['analysis.baseline', { assetId, sensor: 'drive' }],
    ['analysis.waterfall', { assetId, sensor: 'drive', until: null }],
    ['training.readiness', { assetId, target: 'level' }],
    ['assessments.page', { assetId, measurementIds: [measurementId] }],
  ]
}

test.each([
  ['short', 0],
  ['long', SHORT_HISTORY],
])('reading the screens of a graded asset with a %s history writes nothing', async (_, more) => {
  const { api, assetId, workspace, add } = growingAsset({ rpm: 1480 })
  const ids = add(fourStages())
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const pictured = [1, 2].flatMap((seed) =>
    steady(1, 4, { frames: [frameOf(pumpScene({ seed }))] }),
  )
  add(steady(more, 4), pictured)
  await api.health.update()
  await api.assets.refreshViews({ assetId })

  // It moves whenever another connection commits a change.
  const version = () => workspace.sql('PRAGMA data_version').pluck().get()
  const before = version()
  const calls = screensCalls({ assetId, measurementId: ids[30], sensorId: 1, frameId: 2 })
  for (const [name, input] of calls) {
    const [feature, call] = name.split('.')
    await api[feature][call](input)
    expect(version(), name).toBe(before)
  }
  await api.plant.saveSettings({ mildDays: 45 })
  expect(version()).not.toBe(before)
})
