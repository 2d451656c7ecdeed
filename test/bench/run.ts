// Measures the speed figures of docs/results.md, on a quiet machine. Name tables to run only those.
import { parseArgs } from 'node:util'

/** Each is loaded when it is wanted, so that one's libraries do not weigh on another's memory. */
const BENCHMARKS = {
  commands: async () => (await import('./commands.ts')).benchCommands(),
  features: async () => (await import('./features.ts')).benchFeatures(),
  steps: async () => (await import('./steps.ts')).benchSteps(),
  gpu: async () => (await import('./steps.ts')).benchGpu(),
  retrain: async () => (await import('./retrain.ts')).benchRetrain(),
  cwru: async () => (await import('./cwru.ts')).benchCwru(),
  detection: async () => (await import('./detection.ts')).benchDetection(),
  analyze: async () => (await import('./analyze.ts')).benchAnalyze(),
  analysis: async () => (await import('./analysis.ts')).benchAnalysis(),
  thermal: async () => (await import('./thermal.ts')).benchThermal(),
  report: async () => (await import('./report.ts')).benchReport(),
  'large-file': async () => (await import('./large-file.ts')).benchLargeFile(),
  views: async () => (await import('./large-workspace.ts')).benchViews(),
  'every-command': async () => (await import('./large-workspace.ts')).benchEveryCommand(),
  screens: async () => (await import('./screens.ts')).benchScreens(),
  scaling: async () => (await import('./scaling.ts')).benchScaling(),
  acquisition: async () => (await import('./acquisition.ts')).benchAcquisition(),
  'many-assets': async () => (await import('./many-assets.ts')).benchManyAssets(),
  'plant-month': async () => (await import('./plant-month.ts')).benchPlantMonth(),
  month: async () => (await import('./month.ts')).benchMonth(),
  reading: async () => (await import('./health.ts')).benchReading(),
  year: async () => (await import('./health.ts')).benchYear(),
  route: async () => (await import('./health.ts')).benchRoute(),
  mishaps: async () => (await import('./mishaps.ts')).benchMishaps(),
}

const { positionals } = parseArgs({ allowPositionals: true })
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  if (!Object.hasOwn(BENCHMARKS, name)) throw new Error(`Choose from ${Object.keys(BENCHMARKS)}.`)
  console.log(name)
  console.table(await BENCHMARKS[name]())
}
