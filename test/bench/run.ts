// Measures the speed figures of docs/results.md. Run it on a quiet machine.
import { parseArgs } from 'node:util'
import { benchCommands } from './commands.ts'
import { benchFeatures } from './features.ts'
import { benchSteps } from './steps.ts'

const BENCHMARKS = { commands: benchCommands, features: benchFeatures, steps: benchSteps }

const { positionals } = parseArgs({ allowPositionals: true })
for (const [name, bench] of Object.entries(BENCHMARKS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue
  console.log(name)
  console.table(await bench())
}
