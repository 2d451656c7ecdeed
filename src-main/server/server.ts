import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { Reply } from '../api/contract.ts'
import type { Service } from '../api/service.ts'
import { toFailure, UserError } from '../user-error.ts'
import { createDrops, type Drops } from './drops.ts'
import { refusal } from './guard.ts'
import { readScreens } from './screens.ts'

export interface ServerOptions {
  service: Service
  /** The built screens. */
  rendererFolder: string
  /** 0 takes any free one. */
  port: number
}

const API_PATH = '/api/'
const DROP_PATH = '/drops/'
const HIGHEST_PORT = 65_535

/** Room for the ids of a million measurements. */
const MOST_BODY_BYTES = 16 * 2 ** 20

/** That of the largest recording that can be read. */
const MOST_FILE_BYTES = 4e9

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
  const screens = await readScreens(rendererFolder)
  const drops = createDrops()
  const server = createServer((request, response) => {
    response.setHeaders(HEADERS)
    const refused = refusal(request, token)
    if (refused) return answerPlainly(response, refused.status, refused.message)
    const [path] = request.url!.split('?')
    if (request.method === 'POST' && path.startsWith(API_PATH)) {
      const name = path.slice(API_PATH.length)
      return answerCall(service, name, request, response).catch(() => response.destroy())
    }
    if (path.startsWith(DROP_PATH)) {
      return answerDrop(drops, path.slice(DROP_PATH.length), request, response)
    }
    const file = request.method === 'GET' && screens.get(path)
    if (!file) return answerPlainly(response, 404, 'Millwright has nothing at this address.')
    response.writeHead(200, { 'Content-Type': file.type }).end(file.bytes)
  })
  await listen(server, port)
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    close() {
      server.close()
      server.closeAllConnections()
      drops.close()
    },
  }
}

async function listen(server: Server, port: number): Promise<void> {
  const remedy = `Give --port another whole number up to ${HIGHEST_PORT}, or leave it out.`
  if (!Number.isInteger(port) || port < 0 || port > HIGHEST_PORT) {
    throw new UserError(`There is no port ${port}.`, remedy)
  }
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(({ code }) => {
    const trouble = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${code})`
    throw new UserError(`Port ${port} ${trouble}.`, remedy)
  })
}

/** `POST /api/labels.cluster` with the body `{ "input": … }`. */
async function answerCall(
  service: Service,
  name: string,
  request: IncomingMessage,
  response: ServerResponse,
) {
  if (!(Number(request.headers['content-length']) <= MOST_BODY_BYTES)) {
    return answerPlainly(response, 413, 'A request must state its length, and be under 16 MB.')
  }
  const body = await json(request).catch(() => null)
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    return answerPlainly(response, 400, 'The request is not a JSON object.')
  }
  // A browser gives up on a response whose headers take minutes, as training's would.
  response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders()
  const reply = await service.dispatch(name, (body as { input?: unknown }).input)
  response.end(JSON.stringify(reply))
}

/** `POST /drops/` opens a drop, `PUT /drops/ID/FOLDER/FILE` fills it, `DELETE /drops/ID` ends it. */
async function answerDrop(
  drops: Drops,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
) {
  if (request.method === 'PUT' && !(Number(request.headers['content-length']) <= MOST_FILE_BYTES)) {
    return answerPlainly(response, 413, 'A dropped file must state its length, and be under 4 GB.')
  }
  async function act() {
    const [id, ...names] = path.split('/').map(decodeURIComponent)
    if (request.method === 'POST') return drops.open()
    if (request.method === 'PUT') return drops.receive(id, names, request)
    if (request.method === 'DELETE') return drops.discard(id)
    throw new Error('Dropped files are never sent back.')
  }
  const reply = await act().then(
    (result): Reply => ({ result }),
    (error): Reply => ({ failure: { ...toFailure(error), cancelled: false } }),
  )
  response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(reply))
}

function answerPlainly(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message)
}
