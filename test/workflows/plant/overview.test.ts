import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SHORT_HISTORY } from '../../../src-main/api/long-history.ts'
import { raiseAlarm } from '../../../src-main/history/alarms.ts'
import { updateAsset } from '../../../src-main/history/assets.ts'
import { deleteMeasurements } from '../../../src-main/history/delete-measurements.ts'
import { interruptedRecordings, writeMonitoring } from '../../../src-main/history/monitoring.ts'
import { lockRecording } from '../../../src-main/history/locks.ts'
import { readSummary } from '../../../src-main/history/health/summaries.ts'
import { changeLabels } from '../../../src-main/workflows/label/label-change.ts'
import { patched, withBoundaries } from '../../../src-renderer/label/patch.ts'
import { pointsOf } from '../../../src-main/vocabulary.ts'
import { fourStages, steady, storeHistory } from '../../support/histories.ts'
import { levelsOf, testService } from '../../support/machines.ts'
import { DAY, growingAsset } from '../../support/plant.ts'
import { frameOf, pumpScene } from '../../support/thermal.ts'

test('whatever changes an asset keeps its stored "normal" from passing for current', async () => {
  const pump = growingAsset()
  const { api, assetId, workspace } = pump
  const ids = pump.add(steady(20, 1))
  const correction = { field: 'excluded', value: true }
  const changes = [
    () => pump.add(steady(1, 1)),
    () => changeLabels(workspace, { kind: 'cluster', assetId, method: 'baseline' }),
    () =>
      changeLabels(workspace, { kind: 'correct', assetId, measurementIds: [ids[9]], correction }),
    () => changeLabels(workspace, { kind: 'undo', assetId }),
    () => updateAsset(workspace, assetId, { machineClass: 'small' }),
    () => api.machine.setSpeed({ measurementId: ids[9], rpm: 900 }),
    () => deleteMeasurements(workspace, assetId, [ids[9]]),
    () => pump.repair({ kind: 'inspection' }),
    () => workspace.sql("UPDATE summaries SET version = 'older'").run(),
  ]
  for (const change of changes) {
    expect(await pump.verdict()).toMatchObject({ level: 0, updating: false })
    await change()
    const [{ verdict }] = await api.assets.glance()
    expect(verdict, `${change}`).toMatchObject({ level: null, updating: true })
  }
  expect((await api.assets.list()).assets[0].measurements).toBe(20)
})

test('an old warning stands while it is updated, and another asset’s change spares it', async () => {
  const pump = growingAsset()
  pump.add(steady(20, 1), steady(3, 7))
  await pump.summary()
  storeHistory(pump.workspaceFolder, steady(2, 1), { name: 'fan' })
  expect((await pump.api.assets.glance())[0].verdict).toMatchObject({ level: 3, updating: false })
  pump.add(steady(1, 7))
  expect((await pump.api.assets.glance())[0].verdict).toMatchObject({ level: 3, updating: true })
})

test('a worse level is due to be measured sooner', async () => {
  const pump = growingAsset()
  const ago = (days) => ({ time: Date.now() - days * DAY })
  pump.add(steady(20, 1), steady(1, 1, ago(20)))
  expect((await pump.summary()).round).toMatchObject({ everyDays: 30, due: false })
  pump.add(steady(1, 3.5, ago(8)))
  expect((await pump.summary()).round).toMatchObject({ everyDays: 7, due: true })
  await pump.api.plant.setInterval({ assetId: pump.assetId, measureEveryDays: 8 })
  expect((await pump.summary()).round.everyDays).toBe(2)
})

test('a deleted asset is hidden, frees its name, and comes back after a restart', async () => {
  const { api, assetId, add, workspaceFolder } = growingAsset()
  add(steady(7, 1))
  await api.assets.delete({ assetId })
  expect(await api.assets.overview()).toEqual([])
  await expect(api.labels.sheet({ assetId })).rejects.toThrow(/not in this workspace/)
  expect(storeHistory(workspaceFolder, steady(2, 1), { name: 'PUMP' }).assetId).not.toBe(assetId)

  const restarted = testService({ workspaceFolder }).api
  expect(await restarted.assets.deleted()).toMatchObject([{ name: 'pump', measurements: 7 }])
  await restarted.assets.undelete({ deletedId: assetId })
  expect((await restarted.assets.list()).assets).toMatchObject([
    { name: 'PUMP', measurements: 2 },
    { name: 'pump (2)', measurements: 7 },
  ])
})

test('open alarms show at once, and an asset that is being recorded is not deleted', async () => {
  const { api, assetId, workspace } = growingAsset()
  const alarm = { kind: 'sensor', subject: 'drive', severity: 1, measurementId: null, raisedAt: 1 }
  raiseAlarm(workspace, { ...alarm, assetId, caseNumber: null, message: 'Flat' })
  expect((await api.assets.glance())[0].alarms).toEqual({ open: 1, worst: 'Flat' })

  const lock = lockRecording(workspace, assetId)
  await expect(api.assets.delete({ assetId })).rejects.toThrow(/is recording/)
  lock[Symbol.dispose]()
  writeMonitoring(workspace, assetId, 'resume_from', 1)
  await api.assets.delete({ assetId })
  expect([interruptedRecordings(workspace), await api.alarms.open({})]).toEqual([[], []])
})

test('removing for good takes only a deleted asset, and leaves nothing of it', async () => {
  const pump = growingAsset()
  const { api, assetId, workspace, workspaceFolder } = pump
  pump.add(fourStages())
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  expect((await pump.verdict()).reasons[0]).toBe('The model’s answer is Fault.')
  await pump.overrule(2)
  await pump.repair()
  await expect(api.assets.removeForGood({ deletedId: assetId })).rejects.toThrow(/not among/)
  await api.assets.delete({ assetId })
  await api.assets.removeForGood({ deletedId: assetId })
  const tables = workspace
    .sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    .all()
  const filled = tables.filter(({ name }) => workspace.sql(`SELECT 1 FROM ${name}`).get())
  expect(filled).toEqual([{ name: 'identity' }])
  expect(readdirSync(join(workspaceFolder, 'models'))).toEqual([])
})

test('a long history’s views get from its summaries what they would work out', async () => {
  const { api, assetId, workspace, add } = growingAsset()
  const ids = add(fourStages())
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  add(steady(SHORT_HISTORY, 0.5), { frames: [frameOf(pumpScene())] })
  await api.plant.saveSettings({ mildDays: 45 })
  const ask = () =>
    Promise.all([
      api.training.readiness({ assetId, target: 'level' }),
      api.thermal.timeline({ assetId }),
    ])
  const fresh = await ask()
  await api.assets.prepareViews({ assetId })
  expect(readSummary(workspace, assetId, 'sheet').current).toBe(true)
  expect(await ask()).toEqual(fresh)
  expect(fresh[0].counts).toEqual([60, 20, 20, 20])
  expect(fresh[1].ids).toHaveLength(1)

  const all = await api.assessments.stored({ assetId })
  await api.assets.refreshViews({ assetId })
  const { id, state, states } = JSON.parse((await api.assessments.sheet({ assetId })).sheet)
  expect(all).toMatchObject(id.map((id, at) => ({ id, ...states[state[at]] })))
  const page = await api.assessments.page({ assetId, measurementIds: ids.slice(65, 75) })
  expect(page).toEqual(all.slice(65, 75))
  expect(page[0].action).toContain('45 days')
})

test('a long history is corrected by patches that agree with the whole sheet', async () => {
  const { api, assetId, add } = growingAsset()
  const short = { length: 64 }
  const ids = add(steady(SHORT_HISTORY, 1, short), steady(1, 0.01, short), steady(9, 7, short))
  const opened = ({ sheet }) => {
    const { columns, ...rest } = JSON.parse(sheet)
    return { ...rest, points: pointsOf(columns) }
  }
  const clustered = opened(await api.labels.change({ kind: 'cluster', assetId }))
  const correction = { field: 'level', value: 1 }
  const brush = { kind: 'correct', assetId, measurementIds: ids.slice(-20), correction }
  const corrected = patched(clustered, (await api.labels.change(brush)).patch)
  expect(corrected.points.filter(({ level }) => level === 1)).toHaveLength(19)
  expect((await api.labels.sheet({ assetId })).current).toBe(false)
  await api.assets.refreshViews({ assetId })
  expect(opened(await api.labels.sheet({ assetId }))).toEqual(corrected)
  const undone = await api.labels.change({ kind: 'undo', assetId })
  expect(patched(corrected, undone.patch)).toEqual({ ...clustered, redo: corrected.undo })
  const redone = await api.labels.change({ kind: 'redo', assetId })
  expect(patched(clustered, redone.patch)).toEqual(corrected)
  await api.labels.change({ kind: 'undo', assetId })

  // The sheet's scores have five digits, so no rounding can carry one across these.
  const boundaries = [1.02005, 3, 9]
  const { patch } = await api.labels.change({ kind: 'drag', assetId, boundaries })
  await api.assets.refreshViews({ assetId })
  const dragged = opened(await api.labels.sheet({ assetId }))
  expect(patched(clustered, patch)).toEqual(dragged)
  expect(levelsOf(withBoundaries(clustered, boundaries))).toEqual(levelsOf(dragged))
  expect(levelsOf(dragged)).not.toEqual(levelsOf(clustered))
  const back = await api.labels.change({ kind: 'undo', assetId })
  expect(patched(dragged, back.patch)).toEqual({ ...clustered, redo: dragged.undo })
})
