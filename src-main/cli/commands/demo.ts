import { join } from 'node:path'
import { DEMO } from '../../api/constants.ts'
import type { Define } from '../definer.ts'
import { lines } from '../text.ts'
import { writeReport } from './report.ts'
import { describeRun } from './train.ts'

export function addDemoCommand(define: Define): void {
  define<{ out: string }>({
    usage: 'demo',
    summary: 'run the main job on the simulated gearbox, and leave a PDF',
    configure: (command) => command.requiredOption('--out <dir>', 'where the report goes'),
    workspace: ({ out }) => join(out, 'workspace'),
    ifAbsent: () => 'create',
    async run({ api, options: { out } }) {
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
}
