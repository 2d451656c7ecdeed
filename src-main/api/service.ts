import { resolve } from 'node:path'
import { writeLog } from '../history/log.ts'
import { outdatedAssets } from '../history/health/summaries.ts'
import { movePasswordsToKeyring } from '../history/passwords.ts'
import { openWorkspace, type Workspace } from '../history/workspace.ts'
import { toFailure } from '../user-error.ts'
import { validate } from '../validate.ts'
import { Cancelled, createJobRunner } from '../workflows/jobs/runner.ts'
import { createMonitor, type Monitor, type MonitorOptions } from '../workflows/monitor/monitor.ts'
import { createWalker } from '../workflows/routes/walker.ts'
import { PROCEDURES, type Api, type Reply } from './contract.ts'
import { upToDate } from './health.ts'
import { closeFeeds, createFeeds, resumeFeeds, runningFeeds } from './plant-feeds.ts'
import type { Context, Procedure } from './procedure.ts'

export type ServiceOptions = Parameters<typeof createJobRunner>[0] & MonitorOptions

export interface Service {
  api: Api
  /** For doors that pass calls on by name. It never rejects. */
  dispatch(name: unknown, input: unknown): Promise<Reply>
  /** The names of the assets that are being recorded, and of the plant's feeds that are running. */
  recordingAssets(): string[]
  /** Takes up what the screens were recording when Millwright last ended. It never rejects. */
  resumeRecording(): Promise<void>
  /** Hears of each stored measurement and each gap. */
  listenToRecording: Monitor['listen']
  /** Hears of each message of the plant's broker, and of its connection. */
  listenToBroker: Context['feeds']['broker']['listen']
  /** Grades whatever the calls so far have changed, so that reading it later writes nothing. */
  finishGrading(): Promise<void>
  /** Cancels what is running, waits until that is recorded, and closes the workspace. */
  close(): Promise<void>
}

/** The one API behind all three doors. Every input is validated here. */
export function createService(options: ServiceOptions): Service {
  let workspace: Workspace | undefined
  const folder = resolve(options.workspaceFolder)
  let outdatedAtFirst: Set<number> | undefined
  function opened(): Workspace {
    if (!workspace) {
      workspace = openWorkspace(folder, options.ifAbsent)
      movePasswordsToKeyring(folder)
    }
    outdatedAtFirst ??= new Set(outdatedAssets(workspace))
    return workspace
  }
  const recorders = new Set<string>()
  /** The door hears when the first of them starts, and when the last stops. */
  const optionsOf = (recorder: string): MonitorOptions => ({
    ...options,
    onRecordingChange(active) {
      const wasActive = recorders.size > 0
      recorders[active ? 'add' : 'delete'](recorder)
      if (recorders.size > 0 !== wasActive) options.onRecordingChange?.(!wasActive)
    },
  })
  const monitor = createMonitor(opened, optionsOf('assets'))
  const jobs = createJobRunner({
    ...options,
    admit: (kind) => kind === 'restore' && monitor.refuseWhileConnected(),
  })
  const context: Context = {
    folder,
    monitor,
    walker: createWalker(opened, options.startWorker),
    get workspace() {
      return opened()
    },
    closeWorkspace() {
      monitor.refuseWhileConnected()
      workspace?.close()
      workspace = undefined
    },
    jobs,
    feeds: createFeeds(
      {
        get workspace() {
          return opened()
        },
        jobs,
      },
      optionsOf('plant'),
    ),
  }
  const pending = new Set<Promise<unknown>>()

  function bind(name: string, { schema, handle }: Procedure) {
    return async (input: unknown) => {
      const call = (async () => handle(context, validate(schema, input)))()
      pending.add(call)
      try {
        return await call
      } catch (error) {
        const { reason, remedy } = toFailure(error)
        writeLog(
          context.folder,
          `${name}: ${(remedy === null && (error as Error).stack) || reason}`,
        )
        throw error
      } finally {
        pending.delete(call)
      }
    }
  }

  const calls = new Map<unknown, ReturnType<typeof bind>>()
  const api: Record<string, Record<string, unknown>> = {}
  for (const [feature, procedures] of Object.entries(PROCEDURES)) {
    api[feature] = {}
    for (const [name, one] of Object.entries<Procedure>(procedures)) {
      const call = bind(`${feature}.${name}`, one)
      api[feature][name] = call
      calls.set(`${feature}.${name}`, call)
    }
  }

  return {
    api: api as Api,
    async dispatch(name, input) {
      try {
        const call = calls.get(name)
        if (!call) throw new Error(`The API has no call named ${String(name)}.`)
        return { result: await call(input) }
      } catch (error) {
        return { failure: { ...toFailure(error), cancelled: error instanceof Cancelled } }
      }
    },
    recordingAssets: () => [
      ...monitor.recording().map(({ asset }) => asset.name),
      ...runningFeeds(context).map(({ title }) => title),
    ],
    async resumeRecording() {
      await monitor.resume(folder)
      await resumeFeeds(context)
    },
    listenToRecording: monitor.listen,
    listenToBroker: context.feeds.broker.listen,
    async finishGrading() {
      if (!workspace) return
      await upToDate(
        context,
        outdatedAssets(workspace).filter((id) => !outdatedAtFirst!.has(id)),
      )
    },
    async close() {
      // First, or a feed would start another job.
      const feedsClosed = closeFeeds(context)
      for (const { id } of context.jobs.list()) context.jobs.cancel(id)
      await feedsClosed
      await monitor.close()
      await context.walker.close()
      await Promise.allSettled(pending)
      context.closeWorkspace()
    },
  }
}
