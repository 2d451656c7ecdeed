import type { Job } from '../workflows/jobs/runner.ts'

/** A log file gets a line this often. A terminal has one line, which is rewritten. */
const LOG_EVERY_MS = 5000

/** Shows progress on standard error, which leaves standard output to the result. */
export function createProgressLine() {
  const { stderr } = process
  let logged = Date.now()

  function clear(): void {
    if (stderr.isTTY) stderr.write('\r\x1b[K')
  }

  function show({ stage, share, secondsLeft }: Job): void {
    const left = secondsLeft === null ? '' : `, about ${Math.ceil(secondsLeft)} s left`
    const line = `${stage}: ${Math.floor(100 * share)}%${left}`
    if (stderr.isTTY) {
      clear()
      stderr.write(line)
    } else if (Date.now() - logged >= LOG_EVERY_MS) {
      logged = Date.now()
      stderr.write(`${line}\n`)
    }
  }

  return { show, clear }
}
