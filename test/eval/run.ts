// Measures the accuracy figures of docs/results.md. Name protocols to run only those.
import { parseArgs } from 'node:util'
import { noPublicData } from '../support/public-data.ts'
import { evalAlignment } from './alignment.ts'
import { evalCwru } from './cwru.ts'
import { evalDiagnosis } from './diagnosis.ts'
import { evalForecast } from './forecast.ts'
import { evalHotSpots } from './hot-spots.ts'
import { evalLabels, evalLife } from './levels.ts'
import { evalMotor } from './motor.ts'
import { evalMvdaComparisons } from './mvda-comparisons.ts'
import { evalSimulatedLife } from './simulated-life.ts'
import { evalThermal } from './thermal.ts'

const PROTOCOLS = {
  labels: evalLabels,
  life: evalLife,
  forecast: evalForecast,
  cwru: evalCwru,
  diagnosis: evalDiagnosis,
  route: async (...given) => (await import('./plant.ts')).evalRoute(...given),
  'early-warning': async (record) => (await import('./plant.ts')).evalEarlyWarning(record),
  'fan-log': async (record) => (await import('./plant.ts')).evalFanLog(record),
  twins: async (record) => (await import('./twins.ts')).evalTwins(record),
  motor: evalMotor,
  thermal: evalThermal,
  alignment: evalAlignment,
  'hot-spots': evalHotSpots,
  'simulated-life': evalSimulatedLife,
  'mvda-comparisons': evalMvdaComparisons,
}

if (noPublicData) {
  console.error('Set MILLWRIGHT_DATA to the folder of public recordings: see docs/results.md.')
  process.exit(1)
}

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' } },
  allowPositionals: true,
})

for (const name of positionals.length > 0 ? positionals : Object.keys(PROTOCOLS)) {
  if (!Object.hasOwn(PROTOCOLS, name)) throw new Error(`Choose from ${Object.keys(PROTOCOLS)}.`)
  const rows = []
  function record(protocol, value, target) {
    const met = target === undefined ? '' : value >= target ? 'yes' : 'NO'
    rows.push({ protocol, value: Number(value.toFixed(3)), target: target ?? '', met })
    if (met === 'NO') process.exitCode = 1
  }
  await PROTOCOLS[name](record, { seed: Number(values.seed) })
  console.table(rows)
}
