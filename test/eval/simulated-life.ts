// One life of the simulated gearbox, with vibration, sound and frames, in five blocked folds.
import { openService } from '../support/service.ts'
import { labelledLife } from '../support/simulated-life.ts'

/** `workspaceFolder` keeps the life and its features for the next time. */
export async function evalSimulatedLife(
  record,
  { seed = 1, workspaceFolder = process.env.MILLWRIGHT_LIFE } = {},
) {
  const { api, close } = openService({ workspaceFolder })
  const { assetId } = await labelledLife(api)
  const { outcome } = await api.training.train({
    assetId,
    target: 'level',
    method: 'joint',
    folds: 5,
    seed,
  })
  await close()
  if (`${outcome.splits}` !== 'time') throw new Error(`The split was ${outcome.splits}.`)
  for (const { method, accuracy, macroF1, withoutKind } of outcome.results) {
    const [whole, without] = method === 'joint' ? [99.64, 95] : []
    record(`simulated life, ${method}: accuracy (%)`, 100 * accuracy, whole)
    record(`simulated life, ${method}: macro F1 (%)`, 100 * macroF1)
    for (const { kind, accuracy } of withoutKind) {
      record(`simulated life, ${method}: without ${kind} (%)`, 100 * accuracy, without)
    }
  }
}
