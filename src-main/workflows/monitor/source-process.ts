import { setTimeout as wait } from 'node:timers/promises'
import type { SourceCommand, SourceEvent } from '../../acquisition/source.ts'
import type { StartWorker } from '../jobs/job.ts'
import { startResident, type Resident } from '../jobs/resident.ts'
import type { SourceRequest } from './source-host.ts'

const FIRST_RESTART_MS = 250
const LONGEST_RESTART_MS = 30_000

/** A library that holds its process for this many pings has hung. Sleep adds none to the count. */
const PING_MS = 2000
const MOST_UNANSWERED = 30

/** For releasing the device, before its process is killed. */
const STOP_MS = 3000

export type ProcessEvent = SourceEvent | { type: 'crashed'; how: string; aliveAt: number }

/** Runs a source in a child process, which is started again whenever it crashes or hangs. */
export function runSource(
  startWorker: StartWorker,
  request: () => SourceRequest,
  listener: (event: ProcessEvent) => void | Promise<void>,
) {
  const stopping = new AbortController()
  const { signal } = stopping
  let child: Resident<'source'>
  let aliveAt = Date.now()
  let turn: Promise<unknown> = Promise.resolve()

  /** One at a time, in order. */
  const pass = (event: ProcessEvent) =>
    (turn = turn.catch(() => {}).then(() => signal.aborted || listener(event)))

  async function runOnce(): Promise<string> {
    child = startResident(startWorker, 'source', request(), { event: pass })
    let unanswered = 0
    let cause: string | undefined
    function end(why: string) {
      cause ??= why
      void child.kill()
    }
    function ping() {
      if (unanswered++ >= MOST_UNANSWERED) return end('it no longer answered')
      child.call('ping').then(
        () => ([unanswered, aliveAt] = [0, Date.now()]),
        (error: Error) => end(error.message),
      )
    }
    const pings = setInterval(ping, PING_MS)
    const how = await child.exited
    clearInterval(pings)
    return how === 'SIGKILL' ? (cause ?? how) : how
  }

  async function keepRunning() {
    for (let pauseMs = FIRST_RESTART_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_RESTART_MS)) {
      const began = performance.now()
      const how = await runOnce()
      await pass({ type: 'crashed', how, aliveAt })
      if (performance.now() - began > LONGEST_RESTART_MS) pauseMs = FIRST_RESTART_MS
      await wait(pauseMs, undefined, { signal })
    }
  }

  const finished = keepRunning().catch((error) => {
    if (!signal.aborted) throw error
  })

  return {
    /** A command for a process that has crashed is lost with it. */
    send: (command: SourceCommand) => void child.call('command', command).catch(() => {}),
    async stop() {
      stopping.abort()
      const patience = wait(STOP_MS, undefined, { ref: false })
      await Promise.race([child.call('stop').catch(() => {}), patience])
      await child.kill()
      await finished
    },
  }
}
