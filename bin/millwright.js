#!/usr/bin/env node
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import module from 'node:module'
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
  // The launcher's channel closes if it is killed, and this process must not outlive it.
  process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'))
  process.channel?.unref()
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
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal))
  child.on('exit', (code) => process.exit(code ?? 1))
}
