import type { Api, Bridge, Reply } from '../../src-main/api/contract.ts'
import type { Failure } from './types.ts'

/** Absent in a browser. */
export const bridge = (globalThis as { millwright?: Bridge }).millwright

/** A message gives the command line's way of doing what it says in brackets, as in "(--rate HZ)". */
export const withoutFlags = (text: string) => text.replace(/ \(--[a-z][^()]*\)/g, '')

export class CallFailed extends Error {
  readonly failure: Failure

  constructor(failure: Failure) {
    super(failure.reason)
    this.failure = {
      ...failure,
      reason: withoutFlags(failure.reason),
      remedy: failure.remedy && withoutFlags(failure.remedy),
    }
  }
}

export function failureOf(error: unknown): Failure {
  return error instanceof CallFailed
    ? error.failure
    : { reason: String(error), remedy: null, cancelled: false }
}

async function overHttp(path: string, request: RequestInit): Promise<Reply> {
  const token = new URLSearchParams(location.search).get('token')
  const headers = { 'Content-Type': 'application/json', Authorization: `Bearer ${token}` }
  const failed = (reason: string, remedy: string | null) => ({
    failure: { reason, remedy, cancelled: false },
  })
  try {
    const response = await fetch(path, { ...request, headers })
    return response.ok ? await response.json() : failed(await response.text(), null)
  } catch {
    request.signal?.throwIfAborted()
    return failed(
      'Millwright is not answering, so what this page shows may be out of date.',
      'Start it again, and open the address that it prints.',
    )
  }
}

async function call(name: string, input: unknown): Promise<unknown> {
  // Going through JSON also strips Vue's proxies, which Electron cannot clone.
  const body = JSON.stringify({ input })
  return resultOf(
    await (bridge
      ? bridge.call(name, JSON.parse(body).input)
      : overHttp(`/api/${name}`, { method: 'POST', body })),
  )
}

/** In a browser, a request about the copies of dropped files. */
export const askDrops = async (names: string[], request: RequestInit) =>
  resultOf(await overHttp(`/drops/${names.map(encodeURIComponent).join('/')}`, request))

function resultOf(reply: Reply): unknown {
  if ('failure' in reply) throw new CallFailed(reply.failure)
  return reply.result
}

const byName = (make: (name: string) => unknown) =>
  new Proxy({}, { get: (_, name: string) => make(name) })

export const api = byName((feature) =>
  byName((name) => (input: unknown) => call(`${feature}.${name}`, input)),
) as Api
