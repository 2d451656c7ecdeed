import { dirname, resolve } from 'node:path'
import { performance } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { checkFolder, finishedFiles, restAfter, TRIES } from '../../acquisition/folder.ts'
import { isNamedManifest } from '../../formats/companions.ts'
import { lockFile } from '../../history/file-lock.ts'
import { lockPath } from '../../history/folders.ts'
import { isDoneWith, setWatchedFolder, watchedFolder } from '../../history/inbox.ts'
import { toFailure, UserError } from '../../user-error.ts'
import type { InboxQuestion } from '../../vocabulary.ts'
import type { Rejection } from '../import/plan.ts'
import type { InboxFiles } from './gather.ts'
import type { InboxContext } from './preview.ts'

/** A file that has not changed for so long is taken to be complete. */
const SETTLE_MS = 5000
const MOST_LISTED = 100

export interface WatchStatus {
  folder: string | null
  isWatching: boolean
  /** Why the last look failed. The watch goes on trying. */
  trouble: string | null
  /** Measurements since the watch began. */
  imported: number
  lastImportAt: number | null
  /** Files that are still being written. */
  arriving: number
  /** Files that wait for an answer. */
  waiting: number
  questions: (Pick<InboxQuestion, 'reason'> & { files: number })[]
  rejected: Rejection[]
}

const IDLE = {
  trouble: null,
  imported: 0,
  lastImportAt: null,
  arriving: 0,
  waiting: 0,
  questions: [],
  rejected: [],
}

/** Each `look` imports what has settled since the last, by the remembered rules alone. */
export function createFolderLook(context: InboxContext, folder: string) {
  const status: WatchStatus = { ...IDLE, folder, isWatching: true }
  let seen = new Map<string, { stamp: string; since: number; triesLeft: number }>()
  let pending: string[] = []
  const tried = new Set<string>()
  const files = (): InboxFiles => ({ paths: pending, base: dirname(folder), isGrowing: true })

  async function look(now: number) {
    await checkFolder(folder)
    const { forgetScan } = await import('./gather.ts')
    const { importInbox } = await import('./import-folder.ts')
    const open = [...finishedFiles(folder)].filter(
      ([path, { stamp }]) => !isDoneWith(context.workspace, path, stamp),
    )
    seen = new Map(
      open.map(([path, { stamp }]) => {
        const before = seen.get(path)
        return [path, before?.stamp === stamp ? before : { stamp, since: now, triesLeft: TRIES }]
      }),
    )
    const isArriving = (path: string) => now - seen.get(path)!.since < SETTLE_MS
    const arriving = [...seen.keys()].filter(isArriving)
    status.arriving = arriving.length
    // A manifest outranks all else, so no file is sorted while one is half written.
    if (arriving.some(isNamedManifest)) return
    pending = [...seen.keys()].filter((path) => !isArriving(path))
    const summary = await importInbox(context, { ...files(), answers: [] }, tried)
    const { imported, waiting, questions, rejected } = summary
    for (const { file } of rejected) {
      const path = resolve(dirname(folder), file)
      if (seen.has(path) && --seen.get(path)!.triesLeft > 0) forgetScan(path)
    }
    const wasTried = ({ file }: Rejection) => seen.has(resolve(dirname(folder), file))
    const earlier = status.rejected.filter(
      (one) => !wasTried(one) && !rejected.some(({ file }) => file === one.file),
    )
    Object.assign(status, {
      imported: status.imported + imported,
      lastImportAt: imported > 0 ? now : status.lastImportAt,
      waiting,
      questions: questions
        .slice(0, MOST_LISTED)
        .map(({ reason, files }) => ({ reason, files: files.length })),
      rejected: [...rejected, ...earlier].slice(0, MOST_LISTED),
    })
  }
  return { look, status, files }
}

/** Feeds the whole plant from one folder, for as long as the program runs. */
export function createFolderWatch(context: InboxContext) {
  let running: (ReturnType<typeof createFolderLook> & { end(): Promise<void> }) | undefined
  let refusal: string | null = null

  function begin(folder: string): void {
    const lock = lockFile(lockPath(context.workspace.folder, 'watched-folder'), 'alone')
    if (!lock) {
      throw new UserError(
        'Another Millwright window or command is watching a folder for this workspace.',
        'Stop that watch first.',
      )
    }
    const watch = createFolderLook(context, folder)
    const stop = new AbortController()
    async function keepLooking() {
      while (!stop.signal.aborted) {
        const [began, used] = [Date.now(), performance.eventLoopUtilization()]
        watch.status.trouble = await watch.look(began).then(() => null, sentenceOn)
        const restMs = restAfter(performance.eventLoopUtilization(used).active)
        await setTimeout(restMs, null, { signal: stop.signal }).catch(() => {})
      }
    }
    const ended = keepLooking().finally(() => lock[Symbol.dispose]())
    refusal = null
    running = { ...watch, end: () => (stop.abort(), ended) }
  }

  async function close(): Promise<void> {
    const ending = running
    running = undefined
    await ending?.end()
  }

  return {
    title: 'the watched folder',
    isOn: () => running !== undefined,
    async trouble(): Promise<string | null> {
      if (running) return running.status.trouble
      const folder = watchedFolder(context.workspace)
      return folder === null ? null : checkFolder(folder).then(() => null, sentenceOn)
    },
    close,
    async start(path: string): Promise<void> {
      const folder = resolve(path)
      await checkFolder(folder)
      await close()
      begin(folder)
      setWatchedFolder(context.workspace, folder)
    },
    async stop(): Promise<void> {
      setWatchedFolder(context.workspace, null)
      refusal = null
      await close()
    },
    /** It never rejects. A drive that is not there yet is waited for. */
    async resume(): Promise<void> {
      try {
        const folder = running ? null : watchedFolder(context.workspace)
        if (folder !== null) begin(folder)
      } catch (error) {
        refusal = sentenceOn(error)
      }
    },
    status: (): WatchStatus =>
      running?.status ?? {
        ...IDLE,
        folder: watchedFolder(context.workspace),
        isWatching: false,
        trouble: refusal,
      },
    /** Those that wait for an answer, with their manifests. */
    waitingFiles(): InboxFiles {
      if (running) return running.files()
      throw new UserError('No folder is being watched.', 'Start the watch, or choose the folder.')
    },
  }
}

function sentenceOn(error: unknown): string {
  const { reason, remedy } = toFailure(error)
  return remedy === null ? reason : `${reason} ${remedy}`
}
