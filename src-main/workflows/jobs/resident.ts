import { createChannel, type ChannelMessage, type Handlers } from './channel.ts'
import type { StartWorker } from './job.ts'
import { Cancelled, crashed } from './runner.ts'
import type { RESIDENTS } from './serve.ts'

type Kind = keyof typeof RESIDENTS
type Open<Of extends Kind> = Awaited<ReturnType<(typeof RESIDENTS)[Of]>>

/** Starts a child process that, unlike a job, stays and answers calls until it is killed. */
export function startResident<Of extends Kind>(
  startWorker: StartWorker,
  resident: Of,
  input: Parameters<Open<Of>>[0],
  handlers: Handlers = {},
) {
  const worker = startWorker()
  const channel = createChannel<ReturnType<Open<Of>>>(worker.send, handlers)
  const exit = Promise.withResolvers<string>()
  worker.onMessage((message) => channel.receive(message as ChannelMessage))
  worker.onExit((how) => {
    channel.close(crashed(how))
    exit.resolve(how)
  })
  worker.send({ resident, input })
  return {
    call: channel.call,
    /** Gives the exit code or signal. */
    exited: exit.promise,
    kill() {
      channel.close(new Cancelled())
      worker.kill()
      return exit.promise
    },
  }
}

export type Resident<Of extends Kind> = ReturnType<typeof startResident<Of>>
