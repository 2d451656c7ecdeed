import { join } from 'node:path'
import { createService } from '../../src-main/api/service.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { forkWorker } from '../../src-main/workflows/jobs/fork-worker.ts'
import { signal } from '../support/histories.ts'
import { wavBytes, writeFile } from '../support/write-files.ts'
import { timeCall, VIEWS } from './calls.ts'
import { timeCommand } from './commands.ts'
import { ASSET, regradeEverything, WORKSPACES } from './workspaces.ts'

const WORKER = join(import.meta.dirname, '../../out/main/worker.js')

const recordIn = (folder) =>
  writeFile(
    'record.wav',
    wavBytes([signal(createRandom(1), 0.1, { length: 24_000 })], { rateHz: 12_000, bits: 16 }),
    folder,
  )

/** Every call behind every view, with jobs in the built worker. `views` must begin with Overview. */
export async function benchViews({
  sizes = Object.keys(WORKSPACES),
  views = Object.keys(VIEWS),
} = {}) {
  const rows = []
  for (const size of sizes) {
    const folder = WORKSPACES[size]()
    const workspace = openWorkspace(folder)
    workspace.sql('DELETE FROM summaries').run()
    regradeEverything(workspace)
    workspace.close()
    const { api, close } = createService({
      workspaceFolder: folder,
      startWorker: forkWorker(WORKER),
    })
    for (const view of views) {
      async function time(name, input, how) {
        const [feature, call] = name.split('.')
        const { result, figures } = await timeCall(() => api[feature][call](input))
        rows.push({ size, view, call: how ? `${name}: ${how}` : name, ...figures })
        return result
      }
      await VIEWS[view]({ time, asset: { assetId: 1 }, folder, file: recordIn(folder) })
    }
    await close()
  }
  return rows
}

const READING = '--channel 1=drive:vibration:g'

/** `@` stands for the asset. Left out are `serve`, and those that train: see `benchScaling`. */
const COMMANDS = `
  --help; status; overview; overview; bearings; deadlines; log; deleted; imports; reports; logo;
  alarms; detector status; asset @; event @; runs @; experiments @; explain @; monitoring @; gaps @; thermal @; analyze @;
  inspect record.wav; analyze record.wav ${READING} --rpm 1480; assess @;
  report @ --out report.pdf; report --plant --out plant.pdf; export @ --out table.csv;
  label @; correct 1-100 --level 1 @; undo @; overrule @ --level 3 --note seen;
  import record.wav --asset new ${READING}; undo-import --asset new --yes;
  simulate --asset rig --count 3; acquire --asset live --source rig --count 1;
  delete --asset rig; undelete --asset rig; delete --asset rig; remove-for-good --asset rig --yes;
  backup --out plant.mwbackup; restore plant.mwbackup`

/** Whole commands, start-up included. The first `overview` works out every verdict. */
export function benchEveryCommand({ sizes = Object.keys(WORKSPACES) } = {}) {
  const lines = COMMANDS.split(';').map((line) => line.trim())
  return sizes.flatMap((size) => {
    const folder = WORKSPACES[size]()
    recordIn(folder)
    return lines.map((line) => {
      const asset = line.includes('@') ? ['--asset', ASSET] : []
      const command = line.replace(' @', '')
      return { size, command, ...timeCommand(folder, command, ...asset) }
    })
  })
}
