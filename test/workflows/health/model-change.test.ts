import { expect, test } from 'vitest'
import { saveAssessments } from '../../../src-main/history/assessments.ts'
import { ensureAsset } from '../../../src-main/history/assets.ts'
import { progressOf } from '../../../src-main/history/health/summaries.ts'
import { activateModel, saveModel } from '../../../src-main/history/models.ts'
import { beginRun } from '../../../src-main/history/runs.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { gradeAsset } from '../../../src-main/workflows/health/grade-asset.ts'
import { healthHistory } from '../../../src-main/workflows/health/views.ts'
import { HOUR } from '../../support/plant.ts'
import { scratchFolder } from '../../support/scratch.ts'

const COUNT = 40
const timeOf = (id) => Date.UTC(2022, 0, 3) + id * HOUR

/** A steady machine, and three models: two that call it moderate from some point on, and a silent one. */
function machine() {
  const workspace = openWorkspace(scratchFolder())
  const { id: assetId } = ensureAsset(workspace, 'fan', false)
  const ids = Array.from({ length: COUNT }, (_, at) => at + 1)
  for (const id of ids) {
    storeMeasurement(workspace, assetId, {
      time: timeOf(id),
      spaced: false,
      file: 'log',
      rpm: 1500,
      load: null,
      group: null,
      waveforms: [],
      frames: [],
      values: [{ sensor: 'a', kind: 'vibration', unit: 'mm/s', value: 1 + Math.sin(id) / 30 }],
    })
  }
  const answer = {
    answer: 2,
    confidence: 0.99,
    stopped: false,
    unfamiliar: false,
    sensors: ['a'],
    notes: [],
  }
  const [early, late, silent] = [10, 30, Infinity].map((from, at) => {
    const runId = beginRun(workspace, assetId, { target: 'level' })
    const id = saveModel(workspace, runId, { encoding: { method: 'spectral' } }, Buffer.of(at))
    const answers = ids.filter((one) => one >= from)
    saveAssessments(
      workspace,
      id,
      answers.map((measurementId) => ({ measurementId, answer })),
    )
    return id
  })
  function levelsWith(modelId) {
    activateModel(workspace, modelId)
    gradeAsset(workspace, assetId)
    return healthHistory(workspace, assetId).measurements.map(({ level }) => level)
  }
  return { workspace, assetId, models: { early, late, silent }, levelsWith }
}

test('a change of model grades the history as if the new one had always been in use', () => {
  const { models, levelsWith } = machine()
  const afresh = (name) => {
    const other = machine()
    return other.levelsWith(other.models[name])
  }
  const names = ['early', 'late', 'silent', 'early', 'silent']
  const levels = names.map((name) => levelsWith(models[name]))
  expect(levels).toEqual(names.map(afresh))
  expect(levels.map((all) => all[19] > 0)).toEqual([true, false, false, true, false])
  expect(levels.map((all) => all.at(-1) > 0)).toEqual([true, true, false, true, false])
})

test('and grades no measurement again that lies before every answer', () => {
  const { workspace, assetId, models, levelsWith } = machine()
  levelsWith(models.early)
  activateModel(workspace, models.late)
  expect(progressOf(workspace, assetId).changedFrom).toBe(timeOf(10))

  workspace.sql('DELETE FROM assessments').run()
  gradeAsset(workspace, assetId)
  activateModel(workspace, models.early)
  expect(progressOf(workspace, assetId).changedFrom).toBeGreaterThan(timeOf(COUNT))
})
