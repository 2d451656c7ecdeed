import { lockFile } from '../../history/file-lock.ts'
import { lockPath } from '../../history/folders.ts'
import { writeLog } from '../../history/log.ts'
import { heldPasswords, passwordFor } from '../../history/passwords.ts'
import { readPlantBroker } from '../../history/plant-broker.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure, UserError } from '../../user-error.ts'
import type { MonitorOptions } from '../monitor/monitor.ts'
import { startResident, type Resident } from '../jobs/resident.ts'
import type { BrokerNews } from './broker-host.ts'

const RESTART_MS = 5000
/** For grading what has been stored, before the process is killed. */
const STOP_MS = 30_000
const TAKEN = 'Another Millwright window or command is already listening to the plant’s broker.'

export type BrokerFeed = ReturnType<typeof createBrokerFeed>

/** Keeps one child process listening to the plant's broker, however many assets it feeds. */
export function createBrokerFeed(context: { workspace: Workspace }, options: MonitorOptions) {
  const listeners = new Set<(news: BrokerNews) => void>()
  let running: { child: Resident<'broker'>; lock: Disposable; restart?: NodeJS.Timeout } | undefined
  let state = { isConnected: false, trouble: null as string | null }
  /** Why it could not be resumed, unless another process is listening. */
  let refusal: string | null = null
  let closing: Promise<unknown> = Promise.resolve()
  let ended = Promise.withResolvers<void>()

  function hear(news: BrokerNews) {
    if ('trouble' in news) {
      const { trouble } = news
      if (trouble && trouble === state.trouble) return
      if (trouble) writeLog(context.workspace.folder, `The plant's broker: ${trouble}`)
      state = { isConnected: trouble === null, trouble }
    }
    for (const listener of listeners) listener(news)
  }

  function spawn(password: string | undefined): Resident<'broker'> {
    const workspaceFolder = context.workspace.folder
    const request = { workspaceFolder, password, passwords: [...heldPasswords] }
    const child = startResident(options.startWorker, 'broker', request, { news: hear })
    let why = 'The process that listens to the broker stopped unexpectedly.'
    child.call('ping').catch((error) => {
      why = toFailure(error).reason
      void child.kill()
    })
    void child.exited.then(() => {
      const own = running
      if (own?.child !== child) return
      hear({ trouble: `${why} Millwright starts it again by itself.` })
      own.restart = setTimeout(() => (own.child = spawn(password)), RESTART_MS)
    })
    return child
  }

  /** `typed` is a password for this run alone. */
  async function start(typed?: string): Promise<void> {
    await closing
    if (running) return
    const { folder } = context.workspace
    const { setUp } = readPlantBroker(context.workspace) ?? {}
    if (!setUp) throw noBroker()
    const password = typed ?? passwordFor(folder, setUp)
    const lock = lockFile(lockPath(folder, 'plant-broker'), 'alone')
    if (!lock) {
      throw new UserError(TAKEN, 'Stop that one first.')
    }
    state = { isConnected: false, trouble: null }
    refusal = null
    ended = Promise.withResolvers()
    running = { child: spawn(password), lock }
    options.onRecordingChange?.(true)
  }

  async function stop({ child, lock, restart }: NonNullable<typeof running>) {
    clearTimeout(restart)
    const patience = setTimeout(child.kill, STOP_MS)
    await child.call('stop').catch(() => {})
    clearTimeout(patience)
    await child.kill()
    lock[Symbol.dispose]()
    state = { isConnected: false, trouble: null }
    options.onRecordingChange?.(false)
    ended.resolve()
  }

  return {
    title: 'the plant’s broker',
    isOn: () => running !== undefined,
    state: () => state,
    async trouble() {
      const broker = readPlantBroker(context.workspace)
      const lost = broker?.outage?.until === null ? broker.outage.reason : null
      return running ? (state.trouble ?? lost) : (lost ?? (broker?.isOn ? refusal : null))
    },
    start,
    /** Settles when the present run is closed. */
    ended: () => ended.promise,

    async resume() {
      if (!readPlantBroker(context.workspace)?.isOn) return
      await start().catch((error) => {
        const { reason } = toFailure(error)
        refusal = reason === TAKEN ? null : reason
        hear({ trouble: reason })
      })
    },

    async close() {
      if (running) closing = stop(running)
      running = undefined
      await closing
    },

    /** Gives what ends the listening. */
    listen(listener: (news: BrokerNews) => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}

export const noBroker = () =>
  new UserError('The plant has no broker yet.', 'State its address and the pattern of its topics.')
