#!/usr/bin/env node
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import module from 'node:module'
import { constants } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** better-sqlite3 crashes on older versions, so the `node` package brings this one. */
const NODE_VERSION = 24

const cli = new URL('../out/main/cli.js', import.meta.url)

if (!existsSync(cli)) {
  console.error('Millwright has not been built. Run "npm run build" in its folder.')
  process.exitCode = 1
} else if (parseInt(process.versions.node) < NODE_VERSION) {
  startAgainOnOwnNode()
} else {
  endWithLauncher()
  process.env.NODE_COMPILE_CACHE ??= module.enableCompileCache().directory ?? ''
  await import(cli.href)
}

function startAgainOnOwnNode() {
  const require = module.createRequire(import.meta.url)
  const manifest = require.resolve('node/package.json')
  const node = join(dirname(manifest), require(manifest).bin.node)
  const child = spawn(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  })
  for (const signal of ['SIGINT', 'SIGTERM']) {
    // On Windows Ctrl+C reaches the child by itself, and a signal would end it before it tidies up.
    process.on(signal, () => process.platform === 'win32' || child.kill(signal))
  }
  // As a shell reports a death by signal.
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]))
  child.on('error', () => {
    console.error(`Millwright needs Node ${NODE_VERSION}, and its own copy cannot be started.`)
    console.error(`Run "npm ci" in its folder, or install Node ${NODE_VERSION}.`)
    process.exit(1)
  })
}

/** The launcher's channel closes if it is killed, and this process must not outlive it. */
function endWithLauncher() {
  const end = () => process.kill(process.pid, 'SIGTERM')
  if (process.connected === false) end()
  process.once('disconnect', end)
  process.channel?.unref()
}
