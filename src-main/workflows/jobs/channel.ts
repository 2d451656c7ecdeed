import { fromFailure, toFailure, type Failure } from '../../user-error.ts'

export type Handlers = Record<string, (input: never) => unknown>

export type ChannelMessage = { id: number } & (
  { name: string; input: unknown } | { answer: unknown } | { refusal: Failure }
)

/** Calls one of the other side's handlers. */
export type Call<Remote extends Handlers> = <Name extends keyof Remote & string>(
  name: Name,
  ...input: Parameters<Remote[Name]>
) => Promise<Awaited<ReturnType<Remote[Name]>>>

/** One end of calls in both directions between two processes. Calls start in the order sent. */
export function createChannel<Remote extends Handlers>(
  send: (message: ChannelMessage) => void,
  handlers: Handlers | Promise<Handlers>,
) {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>()
  let lastId = 0
  let closedBy: Error | undefined

  async function call(name: string, input?: unknown) {
    if (closedBy) throw closedBy
    const id = ++lastId
    const reply = Promise.withResolvers()
    waiting.set(id, reply)
    send({ id, name, input })
    return reply.promise.finally(() => waiting.delete(id))
  }

  async function receive(message: ChannelMessage) {
    const { id } = message
    if ('refusal' in message) return waiting.get(id)?.reject(fromFailure(message.refusal))
    if (!('name' in message)) return waiting.get(id)?.resolve(message.answer)
    let reply: ChannelMessage
    try {
      reply = { id, answer: await (await handlers)[message.name](message.input as never) }
    } catch (error) {
      reply = { id, refusal: toFailure(error) }
    }
    if (!closedBy) send(reply)
  }

  return {
    call: call as Call<Remote>,
    receive,
    /** Rejects every call, pending or still to come. */
    close(error: Error) {
      closedBy ??= error
      for (const { reject } of waiting.values()) reject(closedBy)
    },
  }
}
