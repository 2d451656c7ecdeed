import { onTestFinished } from 'vitest'
import { beginRun, getRun } from '../../src-main/history/runs.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { fromFailure } from '../../src-main/user-error.ts'
import { catchUp } from '../../src-main/workflows/assess/assess.ts'
import { storedAssessments } from '../../src-main/workflows/assess/assessment.ts'
import { surveyAsset } from '../../src-main/workflows/survey.ts'
import { trainAsset } from '../../src-main/workflows/train/train.ts'

/** Trains and assesses in the test's own process, which spares loading the engine for each job. */
export function inProcess({ workspaceFolder, assetId }, target) {
  const workspace = openWorkspace(workspaceFolder)
  onTestFinished(workspace.close)
  const context = { workspace, progress() {} }
  return {
    context,
    workspace,
    async train(more = {}) {
      const options = { target, folds: 1, seed: 1, engine: 'onnx', optimizer: 'adam', ...more }
      const runId = beginRun(workspace, assetId, options)
      const obstacle = await trainAsset(context, { assetId, runId, options })
      if (obstacle) throw fromFailure(obstacle)
      return getRun(workspace, runId).outcome
    },
    async assessStored() {
      await catchUp(context, assetId)
      return storedAssessments(workspace, assetId, surveyAsset(workspace, assetId).measurements)
    },
  }
}
