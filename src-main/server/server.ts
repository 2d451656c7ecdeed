import { randomBytes } from 'node:crypto'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import sirv from 'sirv'
import type { Service } from '../api/service.ts'
import { UserError } from '../user-error.ts'
import { refusal } from './guard.ts'

export interface ServerOptions {
  service: Service
  /** The built screens. */
  rendererFolder: string
  /** 0 takes any free one. */
  port: number
}

/** Room for the ids of a million measurements. */
const MOST_BODY_BYTES = 16 * 2 ** 20

/** The page carries its own content security policy; these cannot be set from within it. */
const HEADERS = new Map([
  ['Content-Security-Policy', "frame-ancestors 'none'"],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Cache-Control', 'no-store'],
])

/** Serves the screens and the API on loopback, to whoever has the address with its token. */
export async function startServer({ service, rendererFolder, port }: ServerOptions) {
  const token = randomBytes(24).toString('base64url')
  const serveFile = sirv(rendererFolder)
  const server = createServer((request, response) => {
    response.setHeaders(HEADERS)
    const refused = refusal(request, token)
    if (refused) return answerPlainly(response, refused.status, refused.message)
    if (request.method !== 'POST') return serveFile(request, response)
    answerCall(service, request, response).catch(() => response.destroy())
  })
  await new Promise<void>((resolve, reject) => {
    server.once('error', ({ message }) =>
      reject(
        new UserError(`Cannot listen on port ${port}: ${message}.`, 'Choose another (--port).'),
      ),
    )
    server.listen(port, '127.0.0.1', resolve)
  })
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

/** `POST /api/labels.cluster` with the body `{ "input": … }`. */
async function answerCall(service: Service, request: IncomingMessage, response: ServerResponse) {
  if (!(Number(request.headers['content-length']) <= MOST_BODY_BYTES)) {
    return answerPlainly(response, 413, 'A request must state its length, and be under 16 MB.')
  }
  let input: unknown
  try {
    input = (JSON.parse(await text(request)) as { input: unknown }).input
  } catch {
    return answerPlainly(response, 400, 'The request is not a JSON object.')
  }
  // A browser gives up on a response whose headers take minutes, as training's would.
  response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders()
  const reply = await service.dispatch(request.url?.replace(/^\/api\//, ''), input)
  response.end(JSON.stringify(reply))
}

function answerPlainly(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message)
}
