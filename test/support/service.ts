import { createService } from '../../src-main/api/service.ts'
import { forkWorker } from '../../src-main/workflows/jobs/fork-worker.ts'
import { scratchFolder } from './scratch.ts'
import { WORKER_ENTRY } from './worker-entry.ts'

export const startWorker = forkWorker(WORKER_ENTRY)

/** The real API on a new workspace, with its jobs in real child processes. */
export function openService(options = {}) {
  const workspaceFolder = options.workspaceFolder ?? scratchFolder()
  return { ...createService({ startWorker, ...options, workspaceFolder }), workspaceFolder }
}
