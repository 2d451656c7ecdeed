// A worker whose clock is ahead by the milliseconds in a file, as it is after a sleep.
import { readFileSync } from 'node:fs'

const realNow = Date.now
Date.now = () => realNow() + Number(readFileSync(process.env.CLOCK_SKEW_FILE, 'utf8'))
await import('../../src-main/cli/worker.ts')
