import type { Api, Bridge, Reply } from '../../src-main/api/contract.ts'
import type { Failure } from './types.ts'

/** Absent in a browser. */
export const bridge = (globalThis as { millwright?: Bridge }).millwright

export class CallFailed extends Error {
  readonly failure: Failure

  constructor(failure: Failure) {
    super(failure.reason)
    this.failure = failure
  }
}

export function failureOf(error: unknown): Failure {
  return error instanceof CallFailed
    ? error.failure
    : { reason: String(error), remedy: null, cancelled: false }
}

async function overHttp(name: string, body: string): Promise<Reply> {
  const token = new URLSearchParams(location.search).get('token')
  const headers = { 'Content-Type': 'application/json', Authorization: `Bearer ${token}` }
  const failed = (reason: string, remedy: string | null) => ({
    failure: { reason, remedy, cancelled: false },
  })
  try {
    const response = await fetch(`/api/${name}`, { method: 'POST', headers, body })
    return response.ok ? await response.json() : failed(await response.text(), null)
  } catch {
    return failed(
      'Millwright is not answering, so what this page shows may be out of date.',
      'Start it again, and open the address that it prints.',
    )
  }
}

async function call(name: string, input: unknown): Promise<unknown> {
  // Going through JSON also strips Vue's proxies, which Electron cannot clone.
  const body = JSON.stringify({ input })
  const reply = await (bridge ? bridge.call(name, JSON.parse(body).input) : overHttp(name, body))
  if ('failure' in reply) throw new CallFailed(reply.failure)
  return reply.result
}

const byName = (make: (name: string) => unknown) =>
  new Proxy({}, { get: (_, name: string) => make(name) })

export const api = byName((feature) =>
  byName((name) => (input: unknown) => call(`${feature}.${name}`, input)),
) as Api
