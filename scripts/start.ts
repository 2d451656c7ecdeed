/** Opens the desktop program, or serves its screens where Electron cannot. See docs/desktop.md. */
import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { OPEN_NOTICE } from '../src-main/desktop/open-notice.ts'

/** A slow download may go on. One that stands still for this long has met a closed network. */
const STANDSTILL_MS = 15_000

/** A virus scanner may hold up the first start for a good while. */
const OPENING_MS = 60_000

const require = createRequire(import.meta.url)
const ROOT = dirname(import.meta.dirname)
const ELECTRON_FOLDER = dirname(require.resolve('electron/package.json'))
const parameters = process.argv.slice(2)
let interrupted = false

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Null until it has been downloaded. Asking the package before then starts an unlimited wait. */
function electronBinary(): string | null {
  const note = join(ELECTRON_FOLDER, 'path.txt')
  const downloaded =
    existsSync(note) && existsSync(join(ELECTRON_FOLDER, 'dist', readFileSync(note, 'utf8')))
  return downloaded || process.env.ELECTRON_OVERRIDE_DIST_PATH ? require('electron') : null
}

function endOnInterrupt(child: ChildProcess): void {
  function end(): void {
    interrupted = true
    child.kill()
  }
  process.on('SIGINT', end).on('SIGTERM', end)
  child.once('close', () => process.off('SIGINT', end).off('SIGTERM', end))
}

async function downloadElectron(): Promise<string | null> {
  console.log('Downloading Electron, which is needed only once…')
  // The installer reports no progress, so it gets a temporary folder that can be watched.
  const folder = mkdtempSync(join(tmpdir(), 'millwright-electron-'))
  const companyNetwork = { NODE_USE_ENV_PROXY: '1', NODE_USE_SYSTEM_CA: '1' }
  const installer = spawn(process.execPath, [join(ELECTRON_FOLDER, 'install.js')], {
    stdio: 'ignore',
    env: { ...companyNetwork, ...process.env, TMPDIR: folder, TEMP: folder, TMP: folder },
  })
  endOnInterrupt(installer)
  const watch = watchForStandstill([folder, join(ELECTRON_FOLDER, 'dist')], () => installer.kill())
  await once(installer, 'close')
  clearInterval(watch)
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  return electronBinary()
}

function watchForStandstill(folders: string[], onStandstill: () => void): NodeJS.Timeout {
  let last = { sizes: folders.map(bytesIn).join(), time: Date.now() }
  return setInterval(() => {
    const sizes = folders.map(bytesIn).join()
    if (sizes !== last.sizes) last = { sizes, time: Date.now() }
    else if (Date.now() - last.time > STANDSTILL_MS) onStandstill()
  }, 1000)
}

function bytesIn(folder: string): number {
  try {
    const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
    return entries
      .filter((entry) => entry.isFile())
      .reduce((total, { parentPath, name }) => total + statSync(join(parentPath, name)).size, 0)
  } catch {
    // Not there yet, or a file was moved meanwhile.
    return 0
  }
}

/** Settles with what kept the window from opening, or with null once it is open. */
async function runElectron(binary: string): Promise<string | null> {
  const { promise, resolve } = Promise.withResolvers<string | null>()
  const electron = spawn(binary, [ROOT, ...parameters], {
    stdio: ['ignore', 'pipe', 'pipe'],
    // An editor's terminal may have set this, and Electron would then be a plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  })
  endOnInterrupt(electron)
  // It is left running, since it may only be slow.
  setTimeout(resolve, OPENING_MS, 'Electron has not opened its window in a minute').unref()
  electron.stderr.resume()
  createInterface(electron.stdout).on('line', (line) => {
    if (line !== OPEN_NOTICE) return
    console.log(line)
    for (const output of [electron.stdout, electron.stderr]) output.pipe(process.stderr)
    electron.on('exit', (code) => (process.exitCode = code ?? 1))
    resolve(null)
  })
  electron.on('error', ({ code }: NodeJS.ErrnoException) =>
    resolve(`Electron’s program ${code === 'ENOENT' ? 'is missing' : 'may not be run here'}`),
  )
  electron.on('exit', (code, signal) => {
    const how = `${signal ?? `code ${code}`}; "npx electron ." shows why`
    resolve(code === 0 ? null : `Electron stopped as it started (${how})`)
  })
  return promise
}

async function openDesktop(): Promise<string | null> {
  if (!hasDisplay()) return 'There is no display for a window'
  const binary = electronBinary() ?? (await downloadElectron())
  if (!binary) return 'Electron’s program could not be downloaded'
  // Windows throws at once where a policy forbids the program.
  return runElectron(binary).catch(() => 'Electron’s program may not be run here')
}

// npm moves to the package's folder, but a relative --workspace means where the user stood.
process.chdir(process.env.INIT_CWD ?? '.')
const obstacle = await openDesktop()
if (obstacle && !interrupted) {
  console.log(`${obstacle}, so Millwright serves the same screens to your browser.`)
  process.argv = [process.execPath, 'millwright', 'serve', ...parameters]
  await import(new URL('../bin/millwright.js', import.meta.url).href)
}
