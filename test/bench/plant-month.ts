import { join } from 'node:path'
import { writePlantMonth } from '../support/inbox.ts'
import { scratchFolder } from '../support/scratch.ts'
import { timeCommand } from './commands.ts'

const POINTS = ['M1', 'M2', 'P1', 'P2'].flatMap((place) => [...'HVA'].map((way) => place + way))

/** From nothing to a work list, by whole commands: once by a manifest, and once by the inbox. */
export function benchPlantMonth({ machines = 150, count = 8192 } = {}) {
  const files = writePlantMonth({ machines, points: POINTS, count })
  const ways = {
    manifest: [['import --manifest', 'manifest.csv']],
    inbox: [
      ['inbox --dry-run', 'October'],
      ['inbox --pattern {area}/{asset}/{sensor}_*', 'October'],
      ['inbox', 'October'],
    ],
  }
  return Object.entries(ways).flatMap(([way, imports]) => {
    const workspace = scratchFolder()
    const steps = [['register', 'register.csv'], ...imports, ['cases --out', `${way}.xlsx`]]
    return steps.map(([line, path]) => ({
      way,
      job: line,
      ...timeCommand(workspace, line, join(files, path)),
    }))
  })
}
