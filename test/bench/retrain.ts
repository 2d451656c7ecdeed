import { simulateLife } from '../../src-main/acquisition/gearbox/life.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { median, range } from '../../src-main/signal/statistics.ts'
import { openAssessor } from '../../src-main/workflows/assess/assess-files.ts'
import { scratchFolder } from '../support/scratch.ts'
import { openService } from '../support/service.ts'
import { labelledLife } from '../support/simulated-life.ts'
import { timeCommand } from './commands.ts'
import { pytorchSteps } from './steps.ts'

/** The published recipe on four fifths of the life. */
const PEER_STEPS = 5250
const CORRECTIONS = 5
const TRAIN = 'train --asset gearbox --target level'

/** Training on the simulated life. `workspaceFolder` keeps the life for the next time. */
export async function benchRetrain({
  workspaceFolder = process.env.MILLWRIGHT_LIFE ?? scratchFolder(),
} = {}) {
  const { api, close } = openService({ workspaceFolder })
  const { assetId, points } = await labelledLife(api)
  const workspace = openWorkspace(workspaceFolder)
  const stepMs = pytorchSteps()?.joint.median
  const peerSeconds = stepMs ? Math.round((PEER_STEPS * stepMs) / 1000) : null
  const rows = []
  async function time(job, line, more) {
    const timed = timeCommand(workspaceFolder, line)
    const [{ outcome }] = await api.training.runs({ assetId })
    const { accuracy } = outcome.results.find(({ method }) => method === outcome.method)
    const model = `${outcome.method}${outcome.resumed ? ', resumed' : ''}`
    rows.push({ job, ...timed, model, accuracy: Number((100 * accuracy).toFixed(2)), ...more })
  }

  for (const table of ['feature_cache', 'frame_features'])
    workspace.sql(`DELETE FROM ${table}`).run()
  await time('first training, with every feature', `${TRAIN} --fresh`, { peerSeconds })
  await time('training afresh, features cached', `${TRAIN} --fresh`, { peerSeconds })

  const normal = points.filter(({ level }) => level === 0)
  const measurementIds = range(CORRECTIONS).map(
    (at) => normal[Math.floor(((at + 0.5) * normal.length) / CORRECTIONS)].id,
  )
  await api.labels.correct({ assetId, measurementIds, correction: { field: 'level', value: 1 } })
  await time(`training again after ${CORRECTIONS} corrections`, TRAIN)
  const assessed = await api.assessments.stored({ assetId })
  rows.at(-1).learned = assessed.filter(
    ({ id, level }) => level === 1 && measurementIds.includes(id),
  ).length
  await api.labels.undo({ assetId })

  rows.push({ job: 'assess one measurement', seconds: await assessSeconds(workspace, assetId) })
  workspace.close()
  await close()
  return rows
}

/** The median, from samples and pixels to the answer, with the model open. */
async function assessSeconds(workspace, assetId) {
  const { assess, dispose } = await openAssessor(workspace, assetId)
  const times = []
  for (const capture of simulateLife({ count: 60, seed: 1, endTime: 0, intervalSeconds: 30 })) {
    const start = performance.now()
    if (!(await assess(capture)).stopped) times.push(performance.now() - start)
  }
  dispose()
  return Number((median(times) / 1000).toFixed(4))
}
