import { saveAssessments } from '../../history/assessments.ts'
import { getMeasurement, type Measurement } from '../../history/measurements.ts'
import { activeModelId, getModel } from '../../history/models.ts'
import { readTachometer } from '../../history/speeds.ts'
import type { Workspace } from '../../history/workspace.ts'
import { TARGETS, type Target } from '../../vocabulary.ts'

async function open(workspace: Workspace, assetId: number, modelId: number) {
  // Loaded late: an asset without a model needs no engine.
  const { openModel } = await import('../assess/assess.ts')
  const { storedQuestions } = await import('../train/questions.ts')
  const model = getModel(workspace, assetId, modelId)
  const { ask, dispose } = await openModel(workspace, model)
  async function assess(measurement: Measurement) {
    const context = { workspace, progress() {} }
    const [answer] = await ask(await storedQuestions(context, assetId, model.card, [measurement]))
    saveAssessments(workspace, modelId, [{ measurementId: measurement.id, answer }])
  }
  return { modelId, assess, dispose }
}

/** Has the active models assess a stored measurement. Each stays loaded until it is replaced. */
export function keepModels(workspace: Workspace, assetId: number) {
  const loaded = new Map<Target, Awaited<ReturnType<typeof open>>>()
  async function assess(measurementId: number): Promise<void> {
    readTachometer(workspace, assetId)
    for (const target of TARGETS) {
      const modelId = activeModelId(workspace, assetId, target)
      if (loaded.get(target)?.modelId !== modelId) {
        loaded.get(target)?.dispose()
        loaded.delete(target)
        if (modelId === null) continue
        loaded.set(target, await open(workspace, assetId, modelId))
      }
      await loaded.get(target)!.assess(getMeasurement(workspace, measurementId))
    }
  }
  function unload(): void {
    for (const { dispose } of loaded.values()) dispose()
    loaded.clear()
  }
  return { assess, unload }
}
