// A worker whose clock is ahead by the milliseconds in a file, as it is after a sleep.
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { WORKER_ENTRY } from './worker-entry.ts'

const realNow = Date.now
Date.now = () => realNow() + Number(readFileSync(process.env.CLOCK_SKEW_FILE, 'utf8'))
await import(pathToFileURL(WORKER_ENTRY).href)
