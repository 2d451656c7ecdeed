import type { IfAbsent } from '../../history/workspace.ts'
import { fromFailure, UserError } from '../../user-error.ts'
import type { Progress, StartWorker } from './job.ts'
import type { JobKind, TaskInput, TaskResult } from './tasks.ts'

export interface Job extends Progress {
  id: number
  kind: JobKind
  assetId: number | null
  /** Null until enough is done to tell. */
  secondsLeft: number | null
}

export class Cancelled extends UserError {
  constructor() {
    super('The work was cancelled.', 'What it had already stored is kept.')
  }
}

export interface JobRunner {
  /** Settles when the job ends. A crash or a cancel rejects it. */
  run<Kind extends JobKind>(kind: Kind, input: TaskInput<Kind>): Promise<TaskResult<Kind>>
  list(): Job[]
  cancel(id: number): void
  /** Cancels the jobs of these kinds, and settles when no process of one is left. */
  stop(kinds: JobKind[]): Promise<void>
}

interface RunnerOptions {
  workspaceFolder: string
  ifAbsent?: IfAbsent
  startWorker: StartWorker
  onProgress?: (job: Job) => void
  /** It throws for a kind of job that may not start now. */
  admit?: (kind: JobKind) => void
}

/** Runs each job in its own child process, so that it can neither stall nor crash this one. */
export function createJobRunner(options: RunnerOptions) {
  const { workspaceFolder, ifAbsent, startWorker, onProgress, admit } = options
  const running = new Map<number, { job: Job; cancel(): void }>()
  /** A job's process outlives it for a moment. */
  const exits = new Map<Job, Promise<void>>()
  let lastId = 0

  function run(kind: JobKind, input: object) {
    admit?.(kind)
    const { promise, resolve, reject } = Promise.withResolvers<never>()
    const assetId = 'assetId' in input ? (input.assetId as number) : null
    const job: Job = { id: ++lastId, kind, assetId, stage: 'Starting', share: 0, secondsLeft: null }
    const estimate = createEstimator()
    const worker = startWorker()
    running.set(job.id, { job, cancel: () => reject(new Cancelled()) })
    worker.onMessage((message) => {
      if ('id' in message) return
      if ('result' in message) return resolve(message.result as never)
      if ('failure' in message) return reject(fromFailure(message.failure))
      Object.assign(job, message.progress, { secondsLeft: estimate(message.progress.share) })
      onProgress?.(job)
    })
    const exit = Promise.withResolvers<void>()
    exits.set(job, exit.promise)
    worker.onExit((how) => {
      reject(crashed(how))
      exits.delete(job)
      exit.resolve()
    })
    worker.send({ kind, workspaceFolder, ifAbsent, input })
    return promise
      .finally(() => {
        running.delete(job.id)
        worker.kill()
      })
      .catch(async (error) => {
        // Until then a cancelled job holds its locks, and its unfinished files.
        await exit.promise
        throw error
      })
  }

  const cancel = (id: number) => running.get(id)?.cancel()

  async function stop(kinds: JobKind[]): Promise<void> {
    const left = [...exits.keys()].filter(({ kind }) => kinds.includes(kind))
    if (left.length === 0) return
    for (const { id } of left) cancel(id)
    await Promise.all(left.map((job) => exits.get(job)))
    return stop(kinds)
  }

  return {
    ...{ run, cancel, stop },
    list: () => [...running.values()].map(({ job }) => job),
  } satisfies JobRunner as JobRunner
}

export function crashed(how: string): UserError {
  return new UserError(
    `The process doing this work stopped unexpectedly (${how}).`,
    'Nothing stored was lost. Close other programs to free memory, and try again.',
  )
}

/** Gives the seconds left, from the pace since the share last left zero: setting up is no guide. */
function createEstimator() {
  let start = { time: 0, share: Infinity }
  let previous = Infinity
  return (share: number): number | null => {
    if (share < previous || start.share === 0) start = { time: Date.now(), share }
    previous = share
    const seconds = (Date.now() - start.time) / 1000
    return seconds > 1 && share > start.share
      ? (seconds * (1 - share)) / (share - start.share)
      : null
  }
}
