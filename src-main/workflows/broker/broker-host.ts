import { systemClock } from '../../acquisition/clock.ts'
import { mqttDriver } from '../../acquisition/mqtt/driver.ts'
import type { SourceEvent } from '../../acquisition/source.ts'
import { supervise } from '../../acquisition/supervise.ts'
import { heldPasswords } from '../../history/passwords.ts'
import { beginOutage, endOutage, readPlantBroker } from '../../history/plant-broker.ts'
import { openWorkspace } from '../../history/workspace.ts'
import { toFailure } from '../../user-error.ts'
import type { Call } from '../jobs/channel.ts'
import { createPlantIngest, type IngestNews } from './plant-ingest.ts'
import { filterOf } from './topics.ts'

/** `trouble` is why nothing is being stored now. Null means that it is connected and storing. */
export type BrokerNews = IngestNews | { trouble: string | null; needsUser?: boolean }

interface Request {
  workspaceFolder: string
  password: string | undefined
  passwords: [string, string][]
}

/** The child process that listens to the plant's broker. A message is acknowledged once it is stored. */
export function hostBroker(request: Request, callParent: Call<{ news(news: BrokerNews): void }>) {
  for (const [key, password] of request.passwords) heldPasswords.set(key, password)
  const workspace = openWorkspace(request.workspaceFolder)
  const { setUp, sessionName } = readPlantBroker(workspace)!
  const tell = (news: BrokerNews) => void callParent('news', news).catch(() => {})
  const ingest = createPlantIngest(workspace, setUp, tell)
  let isPostponing = false

  function store({ id, file, capture }: SourceEvent & { type: 'record' }) {
    let trouble
    try {
      trouble = ingest.take(file!, capture)
    } catch (error) {
      trouble = toFailure(error).reason
    }
    if (trouble || isPostponing) tell({ trouble })
    isPostponing = trouble !== null
    source.send({ type: trouble ? 'postpone' : 'acknowledge', id })
  }

  function hear(event: SourceEvent) {
    if (event.type === 'record') store(event)
    if (event.type === 'connected') {
      tell({ trouble: null })
      onDisk(() => endOutage(workspace, event.time))
    }
    if (event.type === 'gap') {
      const { since, cause, reason, remedy } = event
      tell({
        trouble: `${reason} ${remedy}`,
        needsUser: ['permission', 'settings'].includes(cause),
      })
      onDisk(() => beginOutage(workspace, since, reason))
    }
  }

  /** A full disk must not end the connection, which is what would tell of it. */
  function onDisk(write: () => void) {
    try {
      write()
    } catch (error) {
      tell({ trouble: toFailure(error).reason })
    }
  }

  const settings = { ...setUp, kind: 'mqtt', topic: filterOf(setUp.topics), stated: {} } as const
  const source = supervise(
    async () => mqttDriver(settings, { password: request.password, sessionName }, ingest),
    hear,
    systemClock,
  )
  return {
    ping() {},
    async stop() {
      await source.stop()
      await ingest.close()
      workspace.close()
    },
  }
}
