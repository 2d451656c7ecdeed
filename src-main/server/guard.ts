import { hash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

/** Why a request may not be answered, if it may not. Other pages in the browser can reach loopback. */
export function refusal(request: IncomingMessage, token: string) {
  const { host = '', origin, authorization } = request.headers
  // As a browser writes them, which is without port 80.
  const ownHosts = ['127.0.0.1', 'localhost'].map(
    (name) => new URL(`http://${name}:${request.socket.localPort ?? 0}`).host,
  )
  if (!ownHosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) {
    return { status: 403, message: 'Millwright answers only its own pages on this computer.' }
  }
  const url = URL.parse(request.url ?? '', `http://${host}`)
  // The page's scripts and styles are the same for everyone, and are fetched without the token.
  if (request.method === 'GET' && url?.pathname.startsWith('/assets/')) return null
  const given = authorization?.replace(/^Bearer /, '') ?? url?.searchParams.get('token') ?? ''
  if (timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', token, 'buffer'))) return null
  return { status: 401, message: 'Open the whole address that Millwright printed when it started.' }
}
