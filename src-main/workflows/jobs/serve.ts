import { createChannel, type Call, type Handlers } from './channel.ts'
import type { FromWorker, ResidentRequest, ToWorker } from './job.ts'

/** The children that stay. Each takes its input and a way to call the parent, and gives handlers. */
export const RESIDENTS = {
  source: async () => (await import('../monitor/source-host.ts')).hostSource,
  ingest: async () => (await import('../monitor/ingest-worker.ts')).openIngestWorker,
  broker: async () => (await import('../broker/broker-host.ts')).hostBroker,
}

/** The child's side: gives what takes the parent's messages. The first says what it is to be. */
export function serveParent(send: (message: FromWorker) => void) {
  const handlers = Promise.withResolvers<Handlers>()
  const channel = createChannel(send, handlers.promise)
  // A resident that cannot open says why in its answer to each call.
  handlers.promise.catch(() => {})

  async function open({ resident, input }: ResidentRequest): Promise<Handlers> {
    const start = await RESIDENTS[resident as keyof typeof RESIDENTS]()
    return start(input as never, channel.call as Call<Handlers> as never)
  }

  return async (message: ToWorker) => {
    if ('id' in message) return channel.receive(message)
    if ('resident' in message) return handlers.resolve(open(message))
    return (await import('./serve-job.ts')).serveJob(message, send)
  }
}
