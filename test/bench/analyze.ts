import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { median } from '../../src-main/signal/statistics.ts'
import { scratchFolder } from '../support/scratch.ts'
import { ORDERS_6205, sketch } from '../support/textbook-signals.ts'
import { csvText, wavBytes, writeFile } from '../support/write-files.ts'

const LAUNCHER = join(import.meta.dirname, '../../bin/millwright.js')
const RUNS = 5

/** `analyze` on a 10 s record of a damaged bearing, start-up included. The target is 1 s. */
export function benchAnalyze() {
  const folder = scratchFolder()
  return [12_000, 48_000].flatMap((rateHz) => {
    const { samples } = sketch({ rateHz, seconds: 10 }).blows(ORDERS_6205.bpfo, 5).waveform
    const files = {
      wav: wavBytes([samples], { rateHz, bits: 32, float: true }),
      csv: csvText({ drive: Array.from(samples, (value) => value.toFixed(6)) }),
    }
    return Object.entries(files).map(([format, content]) => {
      const options = `--rate ${rateHz} --channel 1=drive:vibration:g --rpm 1770 --bearing 6205`
      const path = writeFile(`record.${format}`, content, folder)
      const command = [LAUNCHER, 'analyze', path, ...options.split(' '), '--workspace', folder]
      const times = Array.from({ length: RUNS }, () => {
        const start = performance.now()
        const output = execFileSync(process.execPath, command, { encoding: 'utf8' })
        if (!output.includes('outer race')) throw new Error(`The fault was missed:\n${output}`)
        return (performance.now() - start) / 1000
      })
      const job = `analyze 10 s at ${rateHz / 1000} kHz, ${format}`
      return { job, seconds: Number(median(times).toFixed(2)) }
    })
  })
}
