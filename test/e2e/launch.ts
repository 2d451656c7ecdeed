import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { _electron, chromium } from 'playwright-core'
import { scratchFolder } from '../support/scratch.ts'

const ROOT = join(import.meta.dirname, '../..')
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe', 'msedge.exe']
const QUIET_BROWSER = ['--disable-gpu', '--disable-quic', '--disable-background-networking']
const FAKE_SOUND = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream']

/**
 * Starts the built app on an empty workspace: under Electron where its binary is installed, and
 * otherwise served to a browser. `choose` and `saved` hide how the two differ. Every
 * microphone is a fake one, which plays the WAV file `sound` over and over.
 */
export async function launch({ workspace = scratchFolder(), sound = null } = {}) {
  const electron = electronBinary()
  const switches = sound ? [...FAKE_SOUND, `--use-file-for-fake-audio-capture=${sound}`] : []
  const app = await (electron
    ? launchDesktop(electron, workspace, switches)
    : launchServed(workspace, switches))
  // A breach of the content security policy is logged as an error too.
  const errors = []
  app.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  app.page.on('pageerror', (error) => errors.push(error.message))
  // Loaded again, so that what goes wrong while loading is heard.
  await app.page.reload()
  return { ...app, errors, workspace }
}

/** Importing `electron` would try to download the binary. */
function electronBinary() {
  const folder = join(ROOT, 'node_modules/electron')
  if (process.env.MILLWRIGHT_BROWSER || !existsSync(join(folder, 'path.txt'))) return null
  return join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8').trim())
}

function browserBinary() {
  const folders = process.env.PATH.split(delimiter)
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = process.env.MILLWRIGHT_BROWSER ?? candidates.find((path) => existsSync(path))
  if (!found) throw new Error('No Chromium is on the PATH. Set MILLWRIGHT_BROWSER to one.')
  return found
}

async function launchServed(workspace, switches) {
  const executablePath = browserBinary()
  const command = [join(ROOT, 'bin/millwright.js'), 'serve', '--workspace', workspace, '--json']
  const server = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(server, 'exit')
  const url = await addressOf(server)
  const browser = await chromium.launch({ executablePath, args: [...QUIET_BROWSER, ...switches] })
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } })
  await page.goto(url)
  return {
    page,
    async choose(button, path) {
      await button.click()
      await page.getByRole('dialog').getByLabel('Path').fill(path)
      await page
        .getByRole('dialog')
        .getByRole('button', { name: /^Choose/ })
        .click()
    },
    async saved(button) {
      const [download] = await Promise.all([page.waitForEvent('download'), button.click()])
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
    },
    async close() {
      await browser.close()
      server.kill()
      await exited
    },
  }
}

async function addressOf(server) {
  let output = ''
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk
    if (output.trimEnd().endsWith('}')) return JSON.parse(output).url
  }
  throw new Error('The server ended without giving its address.')
}

async function launchDesktop(executablePath, workspace, switches) {
  const app = await _electron.launch({
    executablePath,
    args: [
      join(ROOT, 'out/main/desktop.js'),
      '--workspace',
      workspace,
      `--user-data-dir=${scratchFolder()}`,
      ...switches,
    ],
  })
  const page = await app.firstWindow()
  await page.waitForURL(/index\.html/)
  return {
    page,
    async choose(button, path) {
      await app.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })
      }, path)
      await button.click()
    },
    async saved(button) {
      const path = join(scratchFolder(), 'saved')
      await app.evaluate(({ session }, path) => {
        globalThis.savedName = new Promise((resolve) =>
          session.defaultSession.once('will-download', (_event, item) => {
            const name = item.getFilename()
            item.setSavePath(path)
            item.once('done', () => resolve(name))
          }),
        )
      }, path)
      await button.click()
      return { name: await app.evaluate(() => globalThis.savedName), bytes: readFileSync(path) }
    },
    close: () => app.close(),
  }
}
