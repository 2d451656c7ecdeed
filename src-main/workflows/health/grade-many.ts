import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker, workerData } from 'node:worker_threads'
import { dropCheckpoints } from '../../history/health/checkpoints.ts'
import { progressOf, revise, storeSummary } from '../../history/health/summaries.ts'
import { writeLog } from '../../history/log.ts'
import { openWorkspace, type Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import { gradeAsset, type GradingOptions } from './grade-asset.ts'
import { withoutVerdict } from './stored.ts'

/** Work that is done in this time would not repay a thread's start. */
const HEAD_START_MS = 150

/** Besides this one. They take turns to write, and each has its own heap. */
const MOST_THREADS = 3

const ROLE = 'grade assets'

/** The assets that threads share out among themselves. `next` holds the place of the first that none has taken. */
interface Queue {
  folder: string
  assetIds: number[]
  lendsOnly: boolean
  next: Int32Array
}

function* taken({ assetIds, next }: Queue) {
  for (let at; (at = Atomics.add(next, 0, 1)) < assetIds.length;) yield at
}

/** Grades the assets, on every core where there is enough to do. */
export async function gradeMany(
  workspace: Workspace,
  assetIds: number[],
  { onShare, lendsOnly }: Required<Omit<GradingOptions, 'deadline'>>,
) {
  const queue = {
    folder: workspace.folder,
    assetIds,
    lendsOnly,
    next: new Int32Array(new SharedArrayBuffer(4)),
  }
  const due = performance.now() + HEAD_START_MS
  let threads: Promise<unknown>[] | undefined
  for (const at of taken(queue)) {
    if (performance.now() > due) {
      const count = Math.min(availableParallelism() - 1, MOST_THREADS, assetIds.length - at - 1)
      threads ??= Array.from({ length: count }, () => runThread(queue))
    }
    const report = (share: number) => onShare((at + share) / assetIds.length)
    report(0)
    gradeOrGiveUp(workspace, assetIds[at], { onShare: report, lendsOnly })
  }
  const ends = await Promise.allSettled(threads ?? [])
  // What stopped a thread, such as a full disk, is met again here and told.
  if (ends.some(({ status }) => status === 'rejected')) {
    for (const assetId of assetIds) gradeOrGiveUp(workspace, assetId, { lendsOnly })
  }
}

/** It runs this module itself, whether as a source or as part of a bundle. */
const runThread = (queue: Queue) =>
  once(
    new Worker(new URL(import.meta.url), {
      workerData: { role: ROLE, queue },
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 32 },
    }),
    'exit',
  )

/** One asset's trouble must not cost the others their verdicts. */
function gradeOrGiveUp(workspace: Workspace, assetId: number, options: GradingOptions) {
  try {
    gradeAsset(workspace, assetId, options)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code) throw error
    giveUp(workspace, assetId, error)
  }
}

function giveUp(workspace: Workspace, assetId: number, error: unknown): void {
  const { reason, remedy } = toFailure(error)
  if (!remedy) writeLog(workspace.folder, `${(error as Error).stack}`)
  const content = withoutVerdict(`No verdict could be worked out. ${reason} ${remedy ?? ''}`)
  workspace.transaction(() => {
    if (!progressOf(workspace, assetId)) return
    dropCheckpoints(workspace, assetId, -Infinity)
    const revision = revise(workspace, assetId, { takeMark: true })
    storeSummary(workspace, assetId, 'health', { revision, content })
  })
}

if (workerData?.role === ROLE) {
  const queue = workerData.queue as Queue
  const workspace = openWorkspace(queue.folder)
  const { assetIds, lendsOnly } = queue
  for (const at of taken(queue)) gradeOrGiveUp(workspace, assetIds[at], { lendsOnly })
  workspace.close()
}
