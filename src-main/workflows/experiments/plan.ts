import { getAsset } from '../../history/assets.ts'
import type { ExperimentOptions } from '../../history/experiments.ts'
import { listRuns } from '../../history/runs.ts'
import type { Workspace } from '../../history/workspace.ts'
import { readableSensors } from '../sharing/likeness.ts'
import { variantsOf } from './variants.ts'

/** What an experiment would train, and about how long that takes, without reading any measurement. */
export function planExperiment(workspace: Workspace, assetId: number, options: ExperimentOptions) {
  getAsset(workspace, assetId)
  const sensors = readableSensors(workspace, assetId, options.sensors)
  const variants = variantsOf(options.compare, sensors).map(({ name }) => name)
  const networks = variants.length * options.folds
  const each = secondsForOne(workspace, assetId, options)
  return { variants, networks, seconds: each && each * networks }
}

/** From the asset's latest fresh run of its own network with the same recipe, if it has one. A run does more, so it errs long. */
function secondsForOne(workspace: Workspace, assetId: number, wanted: ExperimentOptions) {
  const like = listRuns(workspace, assetId).find(
    ({ target, options, outcome }) =>
      outcome?.results[0].method === 'joint' &&
      !outcome.resumed &&
      !outcome.machines &&
      target === wanted.target &&
      options.preset === wanted.preset &&
      options.epochs === wanted.epochs,
  )
  return like ? like.seconds! / like.options.folds : null
}
