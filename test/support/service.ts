import { join } from 'node:path'
import { createService } from '../../src-main/api/service.ts'
import { forkWorker } from '../../src-main/workflows/jobs/fork-worker.ts'
import { scratchFolder } from './scratch.ts'

export const startWorker = forkWorker(join(import.meta.dirname, '../../src-main/cli/worker.ts'))

/** The real API on a new workspace, with its jobs in real child processes. */
export function openService(options = {}) {
  const workspaceFolder = options.workspaceFolder ?? scratchFolder()
  return { ...createService({ startWorker, ...options, workspaceFolder }), workspaceFolder }
}
