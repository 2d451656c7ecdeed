import { once } from 'node:events'
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { OPEN_NOTICE } from '../src-main/desktop/open-notice.ts'
import { ADDRESS, callServer, ROOT, STAND_IN, startProgram } from './desktop/programs.ts'
import { scratchFolder } from './support/scratch.ts'

/** Nothing is inherited, so that no real display, mirror or proxy can be reached. */
function start(env, ...parameters) {
  const folder = realpathSync(scratchFolder())
  const script = join(ROOT, 'scripts/start.ts')
  const program = startProgram(process.execPath, [script, '--workspace', 'plant', ...parameters], {
    env: { HOME: folder, INIT_CWD: folder, DISPLAY: 'stand-in', ...env },
  })
  return { ...program, workspace: join(folder, 'plant') }
}

/** The environment in which Electron's program is a shell script. */
function electronThatRuns(script, mode = 0o755) {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode })
  return { ELECTRON_OVERRIDE_DIST_PATH: folder }
}

async function listenOnLoopback(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return server
}

async function expectFallback(program, cause) {
  const [address] = await program.printed(ADDRESS)
  expect(program.output()).toContain(`${cause}, so Millwright serves the same screens`)
  expect(program.output()).not.toMatch(/^\s+at /m)
  expect((await fetch(address)).headers.get('Content-Type')).toContain('text/html')
  expect((await callServer(address, 'assets.list')).result.workspace).toBe(program.workspace)
  expect((await program.stop('SIGINT')).code).toBe(0)
  return new URL(address)
}

describe.runIf(process.platform === 'linux')('npm start', () => {
  test('opens the desktop program, even from an editor’s terminal, and ends it', async () => {
    const electron = electronThatRuns(`exec "${process.execPath}" "${STAND_IN}" "$@"`)
    const program = start({ ...electron, ELECTRON_RUN_AS_NODE: '1' })
    await program.printed(OPEN_NOTICE)
    expect(await program.stop()).toMatchObject({ code: 0, output: `${OPEN_NOTICE}\n` })
  })

  test('passes on its arguments, and the exit code of a window that had opened', async () => {
    const file = join(scratchFolder(), 'arguments')
    const script = `printf '%s|' "$@" > "${file}"; echo "${OPEN_NOTICE}"; exit 3`
    const { code, output } = await start(electronThatRuns(script), 'two words').ended
    expect({ code, output }).toEqual({ code: 3, output: `${OPEN_NOTICE}\n` })
    expect(readFileSync(file, 'utf8')).toBe(`${ROOT}|--workspace|plant|two words|`)
  })

  test('serves the screens on the given port when there is no display', async () => {
    const placeholder = await listenOnLoopback()
    const { port } = placeholder.address()
    await once(placeholder.close(), 'close')
    const program = start({ DISPLAY: '' }, '--port', `${port}`)
    const url = await expectFallback(program, 'There is no display for a window')
    expect(url.port).toBe(`${port}`)
  })

  test('serves the screens when Electron is missing', async () => {
    const program = start({ ELECTRON_OVERRIDE_DIST_PATH: scratchFolder() })
    await expectFallback(program, 'Electron’s program is missing')
  })

  test('serves the screens when Electron may not be run', async () => {
    await expectFallback(start(electronThatRuns('', 0o644)), 'may not be run here')
  })

  test('serves the screens when Electron fails at its start', async () => {
    const program = start(electronThatRuns('echo "    at a stack trace" >&2; exit 127'))
    await expectFallback(program, 'as it started (code 127; "npx electron ." shows why)')
  })

  test.skipIf(existsSync(join(ROOT, 'node_modules/electron/path.txt')))(
    'serves the screens when the download is refused',
    async () => {
      const asked = []
      const mirror = await listenOnLoopback((request, response) => {
        asked.push(request.url)
        response.writeHead(403).end()
      })
      const program = start({ ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/` })
      await expectFallback(program, 'Electron’s program could not be downloaded')
      expect(asked).toEqual([expect.stringMatching(/electron-v.*\.zip$/)])
    },
  )
})
