// Measures the accuracy figures of docs/results.md, through the API that the screens use.
import { parseArgs } from 'node:util'
import { importBearing, labelLives } from '../support/femto.ts'
import { noPublicData } from '../support/public-data.ts'
import { openService } from '../support/service.ts'

if (noPublicData) {
  console.error('Set MILLWRIGHT_DATA to the folder of public recordings: see docs/results.md.')
  process.exit(1)
}

const { values } = parseArgs({ options: { seed: { type: 'string', default: '1' } } })
const service = openService()
const rows = []

function record(protocol, value, target) {
  const met = target === undefined ? '' : value >= target ? 'yes' : 'NO'
  rows.push({ protocol, value: Number(value.toFixed(2)), target: target ?? '', met })
}

for (const { name, normalAtFirst, worstAtLast, lifeLeft } of await labelLives(service)) {
  record(`labels, ${name}: first tenth normal (%)`, 100 * normalAtFirst, 90)
  record(`labels, ${name}: worst level of the last three`, worstAtLast, 2)
  if (name === 'Bearing1_1')
    record(`labels, ${name}: life left after normal (%)`, 100 * lifeLeft, 20)
}

// With five folds, blocks of 20 are dealt in turn: fold = (index ÷ 20) mod 5.
const { api } = service
const { assetId } = await importBearing(api, 'Bearing1_1')
await api.labels.cluster({ assetId, method: 'plain', sensor: 'horizontal' })
const seed = Number(values.seed)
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
console.table(rows)
process.exitCode = Number(rows.some(({ met }) => met === 'NO'))
