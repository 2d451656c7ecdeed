import { importBearing, labelLives } from '../support/femto.ts'
import { openService } from '../support/service.ts'

export async function evalLabels(record) {
  const service = openService()
  for (const { name, normalAtFirst, worstAtLast, lifeLeft } of await labelLives(service)) {
    record(`labels, ${name}: first tenth normal (%)`, 100 * normalAtFirst, 90)
    record(`labels, ${name}: worst level of the last three`, worstAtLast, 2)
    if (name === 'Bearing1_1')
      record(`labels, ${name}: life left after normal (%)`, 100 * lifeLeft, 20)
  }

  await service.close()
}

export async function evalLife(record, { seed }) {
  const service = openService()
  // With five folds, blocks of 20 are dealt in turn: fold = (index ÷ 20) mod 5.
  const { api } = service
  const { assetId } = await importBearing(api, 'Bearing1_1')
  await api.labels.cluster({ assetId, method: 'plain', sensor: 'horizontal' })
  const { outcome } = await api.training.train({
    assetId,
    target: 'level',
    method: 'joint',
    folds: 5,
    seed,
  })
  if (`${outcome.splits}` !== 'time') throw new Error(`The split was ${outcome.splits}.`)
  for (const { method, accuracy, macroF1, withoutSensor } of outcome.results) {
    const targets = method === 'joint' ? [99.2, 97, 95] : []
    const vertical = withoutSensor.find(({ sensor }) => sensor === 'horizontal').accuracy
    record(`life, ${method}: accuracy (%)`, 100 * accuracy, targets[0])
    record(`life, ${method}: macro F1 (%)`, 100 * macroF1, targets[1])
    record(`life, ${method}: vertical sensor only (%)`, 100 * vertical, targets[2])
  }

  await service.close()
}
