import { flushCompileCache } from 'node:module'
import { shareAsset } from '../../history/locks.ts'
import { writeLog } from '../../history/log.ts'
import { openWorkspace, type Workspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import type { JobMessage, JobRequest, TaskContext } from './job.ts'
import { TASKS, type JobKind } from './tasks.ts'

const PROGRESS_EVERY_MS = 100

/** What these store rests on the asset's readings, so none may be taken away meanwhile. */
const SHARING: JobKind[] = [
  'train',
  'experiment',
  'share',
  'assessStored',
  'relabel',
  'patchLabels',
  'thermalCorrection',
]

/** The child's side of a job. The last message that it sends is the result or the failure. */
export async function serveJob(request: JobRequest, send: (message: JobMessage) => void) {
  let workspace: Workspace | undefined
  let last = { stage: '', time: 0 }
  const context: TaskContext = {
    get workspace() {
      return (workspace ??= openWorkspace(request.workspaceFolder, request.ifAbsent))
    },
    progress(progress) {
      if (progress.stage === last.stage && Date.now() - last.time < PROGRESS_EVERY_MS) return
      last = { stage: progress.stage, time: Date.now() }
      send({ progress })
    },
  }
  let ending: JobMessage
  try {
    const task = await TASKS[request.kind as JobKind]()
    const { assetId } = request.input as { assetId?: number }
    const isSharing = assetId !== undefined && SHARING.includes(request.kind as JobKind)
    using lock = isSharing ? shareAsset(context.workspace, assetId) : null
    ending = { result: await task(context, request.input as never) }
  } catch (error) {
    ending = { failure: toFailure(error) }
    // Only the message crosses to the parent, and a bug needs its stack.
    if (ending.failure.remedy === null)
      writeLog(request.workspaceFolder, `${(error as Error).stack}`)
  }
  workspace?.close()
  // Node saves the compiled code at an orderly exit, but this process is killed once it has answered.
  flushCompileCache()
  send(ending)
}
