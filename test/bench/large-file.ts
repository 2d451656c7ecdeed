// Also runs alone, after a build: node test/bench/large-file.ts [MEGABYTES]
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createRandom } from '../../src-main/signal/random.ts'
import { scratchFolder } from '../support/scratch.ts'
import { timeCommand } from './commands.ts'

const RATE_HZ = 25_600
/** A prime number of different rows, so that no piece of the recording repeats another. */
const DIFFERENT_ROWS = 100_003

/** Inspects and imports one long CSV, with a time column and three channels, under default settings. */
export function benchLargeFile(megabytes = 2000) {
  const folder = scratchFolder()
  const path = join(folder, 'long.csv')
  writeLongCsv(path, megabytes * 1e6)
  const rows = [
    { job: `${megabytes} MB CSV: inspect`, ...timeCommand(folder, 'inspect', path) },
    { job: `${megabytes} MB CSV: import`, ...timeCommand(folder, 'import --asset long', path) },
  ]
  rmSync(folder, { recursive: true })
  return rows
}

function writeLongCsv(path, bytes) {
  const random = createRandom(1)
  const cell = () => random.normal().toFixed(5)
  const cells = Array.from({ length: DIFFERENT_ROWS }, () => `,${cell()},${cell()},${cell()}\r\n`)
  appendFileSync(path, 'Time (s),X (g),Y (g),Z (g)\r\n')
  for (let [row, written] = [0, 0]; written < bytes;) {
    const text = cells.map((rest) => (row++ / RATE_HZ).toFixed(7) + rest).join('')
    appendFileSync(path, text)
    written += text.length
  }
}
