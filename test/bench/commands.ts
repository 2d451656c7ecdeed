import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { noPublicData, publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'

const LAUNCHER = join(import.meta.dirname, '../../bin/millwright.js')

/** GNU time reports the largest process among a command and its children. */
const GNU_TIME = '/usr/bin/time'

const READING = '--rate 25600 --channel 5=horizontal:vibration:g --channel 6=vertical:vibration:g'

const LOADTXT = `
import glob, sys, time, numpy
start = time.perf_counter()
for path in sorted(glob.glob(sys.argv[1] + '/*')): numpy.loadtxt(path, delimiter=',')
print(time.perf_counter() - start)`

/** Runs a whole command in `folder`, which is also its workspace. Start-up counts. */
export function timeCommand(folder, line, ...paths) {
  const command = [process.execPath, LAUNCHER, ...line.split(' '), ...paths, '--workspace', folder]
  const usage = join(folder, 'usage.txt')
  const [program, ...rest] = existsSync(GNU_TIME)
    ? [GNU_TIME, '-f%M %U %S', '-o', usage, ...command]
    : command
  const start = performance.now()
  execFileSync(program, rest, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] })
  const seconds = Number(((performance.now() - start) / 1000).toFixed(2))
  if (!existsSync(usage)) return { seconds, cpuSeconds: null, peakMb: null }
  const [kB, user, system] = readFileSync(usage, 'utf8').split(' ').map(Number)
  return { seconds, cpuSeconds: Number((user + system).toFixed(2)), peakMb: Math.round(kB / 1024) }
}

/** Whole commands as a user runs them. */
export function benchCommands() {
  const folder = scratchFolder()
  const rows = []
  const time = (job, ...command) => rows.push({ job, ...timeCommand(folder, ...command) })

  time('demo', 'demo --out .')
  time('status', 'status')
  if (noPublicData) return rows

  for (const bearing of ['Bearing1_1', 'Bearing3_1']) {
    const [files, asset] = [publicData('femto', bearing), `--asset ${bearing}`]
    time(`${bearing}: import`, `import ${asset} ${READING} --interval 10`, files)
    if (process.env.MILLWRIGHT_PYTHON) {
      const seconds = execFileSync(process.env.MILLWRIGHT_PYTHON, ['-c', LOADTXT, files])
      rows.push({ job: `${bearing}: numpy.loadtxt`, seconds: Number(Number(seconds).toFixed(2)) })
    }
    time(`${bearing}: label`, `label ${asset}`)
    time(`${bearing}: first training`, `train ${asset} --target level`)
    time(`${bearing}: training again`, `train ${asset} --target level --method joint`)
    time(`${bearing}: assess all`, `assess ${asset}`)
    time(`${bearing}: assess one file`, `assess ${asset} ${READING}`, join(files, 'acc_00100.csv'))
    time(`${bearing}: report`, `report ${asset} --out report.pdf`)
  }
  return rows
}
