import { openSource } from '../../acquisition/registry.ts'
import type { SourceCommand, SourceEvent } from '../../acquisition/source.ts'
import { openWorkspace } from '../../history/workspace.ts'
import { bringsRecords, type Reading, type SourceSettings } from '../../vocabulary.ts'
import type { Call } from '../jobs/channel.ts'

export interface SourceRequest {
  settings: SourceSettings
  password: string | undefined
  workspaceFolder: string
  asset: string
  sessionName: string
  /** How many events may be on their way to the recorder before the source has to wait. */
  window: number
}

/** Past this many events on their way, frames are left out: only the latest one matters. */
const FRAME_WINDOW = 50

/** The child process that holds one source, so that a vendor's library can crash nothing else. */
export function hostSource(
  { settings, password, workspaceFolder, asset, sessionName, window }: SourceRequest,
  callRecorder: Call<{ event(event: SourceEvent): void }>,
) {
  const onTheirWay: Promise<unknown>[] = []

  async function forward(event: SourceEvent) {
    if (event.type === 'frame' && onTheirWay.length >= FRAME_WINDOW) return
    onTheirWay.push(callRecorder('event', event).finally(() => void onTheirWay.shift()))
    if (onTheirWay.length >= window) await onTheirWay[0]
  }

  // Loaded late, since only a watched folder needs the readers of files.
  const readFile = async (path: string, reading: Reading) =>
    (await import('./read-watched.ts')).readWatched(path, reading, asset, (error, writtenAt) => {
      const { reason, remedy } = error
      void forward({ type: 'skipped', time: Date.now(), what: path, reason, remedy, writtenAt })
    })

  const workspace = bringsRecords(settings) ? openWorkspace(workspaceFolder) : undefined
  const source = openSource(settings, forward, {
    password,
    workspace,
    asset,
    sessionName,
    readFile,
  })
  return {
    command: (command: SourceCommand) => source.send(command),
    ping() {},
    async stop() {
      await source.stop()
      workspace?.close()
    },
  }
}
