import { describe, expect, onTestFinished, test } from 'vitest'
import { listAssessments } from '../../src-main/history/assessments.ts'
import { sha256Of } from '../../src-main/history/blobs.ts'
import { activateModel } from '../../src-main/history/models.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { assessFiles } from '../../src-main/workflows/assess/assess-files.ts'
import { catchUp } from '../../src-main/workflows/assess/assess.ts'
import released from '../fixtures/released-069a902/answers.json'
import { NEW_FILES } from '../fixtures/released-069a902/signals.ts'
import { unpackReleased } from '../fixtures/released-069a902/unpack.ts'
import { testService } from '../support/machines.ts'
import { scratchFolder } from '../support/scratch.ts'

function opened(folder) {
  const workspace = openWorkspace(folder)
  onTestFinished(workspace.close)
  return workspace
}

async function expectAsset(api, { assetId, setUp, monitoring, labels, clustering, ...rest }) {
  expect(await api.machine.get({ assetId })).toMatchObject(setUp)
  const { change, temperatureK } = monitoring.limits
  // The old defaults have become the engine's own limits.
  const limits = {
    ...monitoring.limits,
    change: change === 2 ? null : change,
    temperatureK: temperatureK === 5 ? null : temperatureK,
  }
  expect((await api.monitoring.setUp({ assetId })).setUp).toMatchObject({ ...monitoring, limits })
  expect(await api.labels.view({ assetId })).toMatchObject({ points: labels, clustering })
  expect(await api.plant.events({ assetId })).toMatchObject(rest.events)
  const { alarms } = await api.alarms.history({ assetId })
  for (const alarm of rest.alarms) {
    expect(alarms.find(({ id }) => id === alarm.id)).toMatchObject(alarm)
  }
  const models = (await api.training.runs({ assetId })).flatMap((run) => run.models)
  expect(models).toHaveLength(rest.models.length)
  for (const { id, method, active } of rest.models) {
    expect(models.find((model) => model.id === id)).toMatchObject({ method, active })
  }
}

async function expectWhole({ api, workspaceFolder }) {
  expect(await api.plant.settings()).toMatchObject(released.plant)
  for (const asset of released.assets) await expectAsset(api, asset)

  const { frameId, corrections, chosenBaselineId, figures, regions } = released.frame
  expect(await api.thermal.frame({ frameId })).toMatchObject({
    corrections,
    chosenBaselineId,
    figures: { maxC: expect.closeTo(figures.maxC, 3) },
    regions: regions.map(({ name, ambient, box }) => ({ name, ambient, box })),
  })

  const { sha256, ...report } = released.report
  expect(await api.reports.issued({})).toMatchObject([report])
  const { pdf } = await api.reports.open({ report: report.id })
  expect(sha256Of(Buffer.from(pdf, 'base64'))).toBe(sha256)

  const workspace = opened(workspaceFolder)
  expect(workspace.sql('SELECT level, note, withdrawn_at FROM overrules').raw().all()).toEqual([
    [2, 'Runs until the weekend', null],
  ])
  expect(workspace.sql('PRAGMA integrity_check').pluck().all()).toEqual(['ok'])
  expect(workspace.sql('PRAGMA foreign_key_check').all()).toEqual([])
  for (const { assetId, setUp, labels } of released.assets) {
    expect(await api.assets.get({ assetId })).toMatchObject({
      name: setUp.name,
      measurements: labels.length,
    })
  }
}

test('a workspace of commit 069a902 opens whole', async () => {
  await expectWhole(testService({ workspaceFolder: unpackReleased().workspaceFolder }))
})

test('its backup restores whole, with the models’ files', async () => {
  const service = testService()
  await service.api.safekeeping.restore({ file: unpackReleased().backup })
  await expectWhole(service)
  for (const { assetId, models } of released.assets) {
    for (const { id: modelId } of models) await service.api.training.activate({ assetId, modelId })
  }
})

test('its backup is replaced by that of its upgraded workspace, and of no other', async () => {
  const { workspaceFolder, backup: file } = unpackReleased()
  const other = testService()
  await other.api.imports.simulate({ asset: 'Trial', count: 2 })
  await expect(other.api.safekeeping.backup({ file })).rejects.toThrow(/lacks the asset/)
  const { api } = testService({ workspaceFolder })
  expect(await api.safekeeping.backup({ file })).toMatchObject({ file, damage: [] })
})

describe.each(released.assets.filter(({ models }) => models.length > 0))(
  'the models of $setUp.name',
  ({ assetId, setUp, models }) => {
    const alike = ({ confidence, unfamiliar, sensors }) => ({
      confidence: expect.closeTo(confidence, 3),
      unfamiliar,
      sensors,
    })

    test.each(models)('$method, model $id, answers as it did', async ({ id, stored, files }) => {
      const workspace = opened(unpackReleased().workspaceFolder)
      const context = { workspace, progress() {} }
      for (const table of ['assessments', 'feature_cache', 'frame_features']) {
        workspace.sql(`DELETE FROM ${table}`).run()
      }
      activateModel(workspace, id)

      await catchUp(context, assetId)
      const answers = listAssessments(workspace, id)
      expect(stored.map((one) => answers.get(one.id))).toMatchObject(
        stored.map((one) => ({ ...alike(one), answer: one.level ?? one.condition })),
      )

      const sources = NEW_FILES[setUp.name](scratchFolder())
      expect((await assessFiles(context, { assetId, ...sources })).results).toMatchObject(
        files.map((one) => ({ ...alike(one), level: one.level, condition: one.condition })),
      )
    })
  },
)
