import { join } from 'node:path'

/** The bundle where the tests' set-up has just built it. A script that builds nothing has the source. */
export const WORKER_ENTRY =
  process.env.MILLWRIGHT_TEST_WORKER ?? join(import.meta.dirname, '../../src-main/cli/worker.ts')
