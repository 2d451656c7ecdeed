import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startServer } from '../../src-main/server/server.ts'
import { scratchFolder } from '../support/scratch.ts'
import { openService } from '../support/service.ts'

const service = openService()
const servers = []
let server

beforeAll(async () => {
  server = await serve()
})

afterAll(() => {
  for (const { close } of servers) close()
  return service.close()
})

function writeScreens() {
  const folder = join(scratchFolder(), 'renderer')
  mkdirSync(join(folder, 'assets'), { recursive: true })
  writeFileSync(join(folder, 'index.html'), 'the page')
  writeFileSync(join(folder, 'assets/main.js'), 'the script')
  writeFileSync(join(folder, '../private.txt'), 'private')
  return folder
}

async function serve({ port = 0, rendererFolder = writeScreens() } = {}) {
  const started = await startServer({ service, rendererFolder, port })
  servers.push(started)
  const url = new URL(started.url)
  const token = url.searchParams.get('token')
  const withToken = { Authorization: `Bearer ${token}` }

  /** Unlike `fetch`, this sends the path and the headers exactly as they are given. */
  async function ask(path, { headers = withToken, body, method = 'GET' } = {}) {
    const sent = request({
      host: url.hostname,
      port: url.port,
      path,
      method,
      headers,
      agent: false,
    })
    const [response] = await once(sent.end(body), 'response')
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }

  const post = (name, body = '{}', headers = withToken) =>
    ask(`/api/${name}`, { method: 'POST', body, headers })
  const call = async (name, input) => JSON.parse((await post(name, JSON.stringify({ input }))).body)
  return { url, port: Number(url.port), token, withToken, rendererFolder, ask, post, call }
}

describe('the token', () => {
  test('opens the page from the printed address, on loopback', async () => {
    expect(server.url.hostname).toBe('127.0.0.1')
    expect(await server.ask(`/${server.url.search}`, { headers: {} })).toMatchObject({
      status: 200,
      body: 'the page',
      headers: {
        'content-type': 'text/html; charset=utf-8',
        'content-security-policy': "frame-ancestors 'none'",
        'referrer-policy': 'no-referrer',
      },
    })
  })

  test('is needed for the page and for calls, but not for scripts', async () => {
    expect((await server.ask('/', { headers: {} })).status).toBe(401)
    expect((await server.ask('/assets/../index.html', { headers: {} })).status).toBe(401)
    expect((await server.post('assets.list', '{}', {})).status).toBe(401)
    expect(await server.ask('/assets/main.js', { headers: {} })).toMatchObject({
      body: 'the script',
      headers: { 'content-type': 'text/javascript; charset=utf-8' },
    })
  })

  test('is another at each launch, and must be whole', async () => {
    for (const wrong of [(await serve()).token, server.token.slice(0, -1), '']) {
      const answer = await server.post('assets.list', '{}', { Authorization: `Bearer ${wrong}` })
      expect(answer.status).toBe(401)
    }
  })
})

describe('Host and Origin', () => {
  const statusWith = async (headers) =>
    (await server.post('assets.list', '{}', { ...server.withToken, ...headers })).status

  test.for(['127.0.0.1', 'localhost'])('may be %s', async (name) => {
    const Host = `${name}:${server.port}`
    expect(await statusWith({ Host, Origin: `http://${Host}` })).toBe(200)
  })

  test('may be nothing else, even with the token', async () => {
    for (const Host of [`other.invalid:${server.port}`, '127.0.0.1', `localhost:1`]) {
      expect(await statusWith({ Host }), Host).toBe(403)
    }
    for (const Origin of ['http://other.invalid', 'http://127.0.0.1:1', 'null']) {
      expect(await statusWith({ Origin }), Origin).toBe(403)
    }
  })
})

describe('files', () => {
  test.for([
    '/../private.txt',
    '/assets/../../private.txt',
    '/assets/%2e%2e/%2e%2e/private.txt',
    '/assets/..%2f..%2fprivate.txt',
    '/assets/..\\..\\private.txt',
    '/assets/',
    '/assets/%',
    '/assets/%00',
    '//',
  ])('there is nothing at %s', async (path) => {
    expect((await server.ask(path)).status).toBe(404)
  })

  test('a range that makes no sense gets the whole file', async () => {
    const answer = await server.ask('/assets/main.js', { headers: { Range: 'bytes=5-2' } })
    expect(answer.body).toBe('the script')
  })

  test('outlast a rebuild of their folder', async () => {
    const { ask, rendererFolder } = await serve()
    rmSync(rendererFolder, { recursive: true })
    expect((await ask('/')).body).toBe('the page')
    expect((await ask('/assets/main.js')).body).toBe('the script')
  })

  test('must have been built', async () => {
    const rendererFolder = join(scratchFolder(), 'missing')
    await expect(serve({ rendererFolder })).rejects.toThrow('npm run build')
  })
})

describe('calls', () => {
  test('reach the workspace, through a job too', async () => {
    await server.call('imports.simulate', { asset: 'Getriebe Süd', count: 1 })
    const { result } = await server.call('assets.list')
    expect(result.assets).toMatchObject([{ name: 'Getriebe Süd', measurements: 1 }])
  })

  test('answer bad input with a reason and a remedy', async () => {
    expect((await server.call('assets.get', { assetId: 'one' })).failure).toEqual({
      reason: expect.stringContaining('asset number'),
      remedy: expect.any(String),
      cancelled: false,
    })
  })

  test.for(['assets.burn', 'assets', 'constructor', ''])('do not include "%s"', async (name) => {
    expect((await server.call(name)).failure.reason).toContain('no call named')
  })

  test('are made by POST only', async () => {
    expect((await server.ask('/api/assets.list')).status).toBe(404)
  })

  test.for(['', '{"input":', 'null', '5', '[]'])('refuse the body "%s"', async (body) => {
    expect((await server.post('assets.list', body)).status).toBe(400)
  })

  test.for([{ 'Content-Length': 2 ** 25 }, { 'Transfer-Encoding': 'chunked' }])(
    'refuse a body with %o',
    async (headers) => {
      const answer = await server.post('assets.list', '{}', { ...server.withToken, ...headers })
      expect(answer.status).toBe(413)
    },
  )
})

describe('the port', () => {
  const remedy = expect.stringContaining('--port')

  test('is named when it is in use', async () => {
    const { port } = server
    const reason = `Port ${port} is in use.`
    await expect(serve({ port })).rejects.toMatchObject({ reason, remedy })
  })

  test.for([-1, 65_536, 80.5])('cannot be %d', async (port) => {
    const reason = `There is no port ${port}.`
    await expect(serve({ port })).rejects.toMatchObject({ reason, remedy })
  })
})

describe('dropped files', () => {
  const drop = async (method, path, body = '', on = server) =>
    JSON.parse((await on.ask(`/drops/${path}`, { method, body })).body)

  test('are copied with their folders, and go when the page is done or the server ends', async () => {
    const own = await serve()
    const [first, second] = [await drop('POST', '', '', own), await drop('POST', '', '', own)]
    const { id, folder } = first.result
    await drop('PUT', `${id}/run%201/50%25%20%C3%A9.csv`, '0.5', own)
    expect(readFileSync(join(folder, 'run 1', '50% é.csv'), 'utf8')).toBe('0.5')
    await drop('DELETE', id, '', own)
    expect([existsSync(folder), existsSync(second.result.folder)]).toEqual([false, true])
    servers.pop().close()
    expect(existsSync(second.result.folder)).toBe(false)
  })

  test('need the token, and cannot leave their folder', async () => {
    expect((await server.ask('/drops/', { method: 'POST', headers: {} })).status).toBe(401)
    const { id, folder } = (await drop('POST', '')).result
    for (const path of [`${id}/a/../b`, `${id}/a%2Fb`, `${id}/a%5Cb`, `${id}/%`, id, 'other/a']) {
      expect(await drop('PUT', path, 'text'), path).toHaveProperty('failure')
    }
    expect(readdirSync(folder)).toEqual([])
  })
})
