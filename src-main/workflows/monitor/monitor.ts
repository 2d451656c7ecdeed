import { isDeepStrictEqual } from 'node:util'
import { getAsset, type Asset } from '../../history/assets.ts'
import { endOpenGaps, saveGaps } from '../../history/gaps.ts'
import { lockRecording } from '../../history/locks.ts'
import { writeLog } from '../../history/log.ts'
import {
  interruptedRecordings,
  monitoringSetUp,
  sessionNameOf,
  writeMonitoring,
} from '../../history/monitoring.ts'
import type { Workspace } from '../../history/workspace.ts'
import { toFailure, UserError } from '../../user-error.ts'
import { bringsRecords, type MonitoringSetUp } from '../../vocabulary.ts'
import type { StartWorker } from '../jobs/job.ts'
import { Cancelled } from '../jobs/runner.ts'
import type { News, RecorderOptions } from './recorder.ts'
import type { Session } from './session.ts'
import { passwordOf } from './set-up.ts'

export interface MonitorOptions {
  startWorker: StartWorker
  /** Called when the first asset starts recording, and when the last one stops. */
  onRecordingChange?: (active: boolean) => void
}

export type Plan = Pick<RecorderOptions, 'setUp' | 'passwords' | 'count' | 'onDemand'>

const connectionOf = ({ sources, recordSeconds, intervalSeconds }: MonitoringSetUp) => ({
  sources,
  recordSeconds,
  intervalSeconds,
})

export type Monitor = ReturnType<typeof createMonitor>

/** The assets that this process is connected to. `opened` gives the workspace. */
export function createMonitor(opened: () => Workspace, options: MonitorOptions) {
  const sessions = new Map<number, Session>()
  const listeners = new Set<(news: News, asset: Asset) => void>()
  let turn: Promise<unknown> = Promise.resolve()
  let wasActive = false
  let closing = false

  const recording = () => [...sessions.values()].filter(({ state }) => state.scheduled)

  /** Starts and stops take turns, so that two quick clicks never open a device twice. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = turn.then(work).finally(() => {
      if (recording().length > 0 !== wasActive)
        options.onRecordingChange?.((wasActive = !wasActive))
    })
    turn = result.catch(() => {})
    return result
  }

  async function open(assetId: number, plan: Plan): Promise<Session> {
    const { openSession } = await import('./session.ts')
    const workspace = opened()
    if (closing) throw new Cancelled()
    const asset = getAsset(workspace, assetId)
    using starting = new DisposableStack()
    starting.use(lockRecording(workspace, assetId))
    endOpenGaps(workspace, assetId)
    const sessionName = sessionNameOf(workspace, assetId)
    const session = openSession({
      ...{ ...plan, asset, sessionName, lock: starting.move(), workspaceFolder: workspace.folder },
      startWorker: options.startWorker,
      onNews: (news) => listeners.forEach((listener) => listener(news, asset)),
      onAbandoned: () => void inTurn(() => close(assetId)),
    })
    sessions.set(assetId, session)
    return session
  }

  async function close(assetId: number) {
    await sessions.get(assetId)?.close()
    sessions.delete(assetId)
  }

  /** With the remembered set-up. Where whole records arrive, to connect is to record. */
  async function connect(assetId: number, record: boolean) {
    const workspace = opened()
    const setUp = monitoringSetUp(workspace, assetId)
    if (setUp.sources.length === 0) {
      throw new UserError('This asset has no source yet.', 'Set one up in its Live view.')
    }
    const passwords = setUp.sources.map((source) => passwordOf(workspace.folder, source))
    const session =
      sessions.get(assetId) ?? (await open(assetId, { setUp: connectionOf(setUp), passwords }))
    session.setScheduled(record || setUp.sources.some(bringsRecords))
    writeMonitoring(workspace, assetId, 'resume_from', session.state.scheduled ? Date.now() : null)
  }

  async function resume({ assetId, since }: { assetId: number; since: number }) {
    const workspace = opened()
    await connect(assetId, true)
    saveGaps(workspace, assetId, [{ ...NOT_RUNNING, since, until: Math.max(since, Date.now()) }])
  }

  return {
    sessions: sessions as ReadonlyMap<number, Session>,
    recording,

    session(assetId: number): Session {
      const session = sessions.get(assetId)
      if (session) return session
      throw new UserError('This asset’s sources are not connected.', 'Connect them first.')
    },

    refuseWhileConnected() {
      const [session] = sessions.values()
      if (!session) return
      throw new UserError(
        `This cannot be done while "${session.asset.name}" is recording or connected.`,
        'Disconnect it in its Live view first.',
      )
    },

    /** Gives what ends the listening. */
    listen(listener: (news: News, asset: Asset) => void) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },

    connect: (assetId: number, record: boolean) => inTurn(() => connect(assetId, record)),

    /** For one command. It is not taken up again after a restart. */
    recordOnce: (assetId: number, plan: Plan) =>
      inTurn(async () => {
        const session = await open(assetId, plan)
        session.setScheduled(true)
        return session
      }),

    endOnce: (assetId: number) => inTurn(() => close(assetId)),

    disconnect: (assetId: number) =>
      inTurn(async () => {
        await close(assetId)
        writeMonitoring(opened(), assetId, 'resume_from', null)
      }),

    /** Connects again where the remembered sources or schedule are no longer those in use. */
    follow: (assetId: number, { newPasswords }: { newPasswords: boolean }) =>
      inTurn(async () => {
        const session = sessions.get(assetId)
        const wanted = connectionOf(monitoringSetUp(opened(), assetId))
        if (!session || (!newPasswords && isDeepStrictEqual(session.setUp, wanted))) return
        await close(assetId)
        if (wanted.sources.length > 0) await connect(assetId, session.state.scheduled)
        else writeMonitoring(opened(), assetId, 'resume_from', null)
      }),

    /** Takes up what the screens were recording when Millwright last ended. It never rejects. */
    resume: (folder: string) =>
      inTurn(async () => {
        const note = (error: unknown) => writeLog(folder, `Resuming: ${toFailure(error).reason}`)
        const all = await (async () => interruptedRecordings(opened()))().catch(note)
        for (const one of all ?? []) if (!sessions.has(one.assetId)) await resume(one).catch(note)
      }),

    /** Once every start and stop that has been asked for is done. */
    settled: () => turn,

    /** What was recording is still marked so, for `resume`. */
    close() {
      closing = true
      return inTurn(() => Promise.all([...sessions.keys()].map(close)))
    },
  }
}

const NOT_RUNNING = {
  source: 'Millwright',
  cause: 'closed',
  reason: 'Millwright was closed, or the laptop was off.',
  remedy: 'Recording carried on when it was started again.',
} as const
