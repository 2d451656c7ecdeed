import { heldPasswords } from '../../history/passwords.ts'
import type { StartWorker } from '../jobs/job.ts'
import { startResident, type Resident } from '../jobs/resident.ts'

type IngestWorker = Resident<'ingest'>

/** Far longer than loading a model, or waiting for the database, ever takes. */
const HUNG_MS = 5 * 60_000

export type IngestProcess = ReturnType<typeof runIngestWorker>

/** If the ingest worker crashes or hangs, its calls fail and the next one starts another. */
export function runIngestWorker(
  startWorker: StartWorker,
  workspaceFolder: string,
  assetId: number,
) {
  let child: IngestWorker | undefined = start()
  let stopped = false

  function start(): IngestWorker {
    const started = startResident(startWorker, 'ingest', {
      workspaceFolder,
      assetId,
      passwords: [...heldPasswords],
    })
    void started.exited.then(() => stopped || child !== started || (child = undefined))
    return started
  }

  const call: IngestWorker['call'] = (name, ...input) => {
    const asked = (child ??= start())
    const patience = setTimeout(asked.kill, HUNG_MS).unref()
    return asked.call(name, ...input).finally(() => clearTimeout(patience))
  }

  return {
    call,
    /** For one that could not open the workspace, and so refuses every call. */
    replace: () => child?.kill(),
    async stop() {
      stopped = true
      if (child) await call('close').catch(() => {})
      await child?.kill()
    },
  }
}
