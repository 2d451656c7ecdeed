import { join } from 'node:path'
import { Option } from 'commander'
import { counted, DEMO, SIMULATED_PLANT } from '../../api/constants.ts'
import type { Api } from '../../api/contract.ts'
import type { Define } from '../definer.ts'
import { numberOption } from '../options.ts'
import { lines } from '../text.ts'
import { writePlantReport, writeReport } from './report.ts'
import { describeRun } from './train.ts'

const PLANT = { plant: true }

export function addDemoCommand(define: Define): void {
  define<{ out: string; plant?: boolean; small?: boolean; seed?: number }>({
    usage: 'demo',
    summary:
      'run the main job on the simulated gearbox, or make the simulated plant, and leave a PDF',
    configure: (command) =>
      command
        .requiredOption('--out <dir>', 'where the report goes')
        .option('--plant', 'twenty simulated machines, with a year of routes and their cases')
        .addOption(new Option('--small', 'only a few of those machines').implies(PLANT))
        .addOption(numberOption('--seed <n>', 'another such plant; 1 by default').implies(PLANT)),
    workspace: ({ out }) => join(out, 'workspace'),
    ifAbsent: () => 'create',
    async run({ api, options: { out, plant, small, seed } }) {
      if (plant) return demoPlant(api, out, { small, seed })
      const { assetId } = await api.imports.simulate(DEMO)
      await api.labels.cluster({ assetId })
      const training = describeRun(await api.training.train({ assetId, target: 'level' }))
      const report = await writeReport(api, assetId, join(out, 'simulated-gearbox.pdf'))
      return {
        json: { asset: DEMO.asset, ...report.json, training: training.json },
        text: lines(`${DEMO.asset}: one life, labelled by clustering.`, training.text, report.text),
      }
    },
  })

  define({
    usage: 'remove-simulated-plant',
    summary: 'erase the simulated plant’s assets, routes and cases, and nothing else',
    async run({ api }) {
      const { removed } = await api.simulatedPlant.remove()
      return {
        json: { removed },
        text:
          removed > 0
            ? `Removed the simulated plant’s ${counted(removed, 'asset')}.`
            : 'The workspace holds no simulated plant.',
      }
    },
  })
}

async function demoPlant(api: Api, out: string, request: { small?: boolean; seed?: number }) {
  const { assetIds } = await api.simulatedPlant.make(request)
  const report = await writePlantReport(api, join(out, 'simulated-plant.pdf'), {})
  const { workspace } = await api.assets.list()
  return {
    json: { ...report.json, simulated: true, workspace },
    text: lines(
      `${SIMULATED_PLANT}: ${counted(assetIds.length, 'asset')}, with a year of routes.`,
      report.text,
      `To explore it: millwright serve --workspace "${workspace}"`,
    ),
  }
}
