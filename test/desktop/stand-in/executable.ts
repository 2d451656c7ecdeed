/** Stands in for Electron's program: `node executable.ts APP_FOLDER [ARGUMENTS]`. */
import { readFileSync } from 'node:fs'
import { registerHooks } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ACTIONS } from './actions.ts'
import { app } from './app.ts'

interface Order {
  id: number
  action: keyof typeof ACTIONS
  values: unknown[]
}

if (process.env.ELECTRON_RUN_AS_NODE) throw new Error('As a plain Node, there is no "electron".')

const standIn = new URL('electron.ts', import.meta.url).href
registerHooks({
  resolve: (name, context, next) => next(name === 'electron' ? standIn : name, context),
})

const folder = process.argv[2]
const { main } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { main: string }
await import(pathToFileURL(join(folder, main)).href)
app.becomeReady()

// Electron runs until it quits, and takes a signal as a request to.
setInterval(() => {}, 60_000)
for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => app.quit())

process.on('message', async ({ id, action, values }: Order) => {
  const result = await (ACTIONS[action] as (...values: unknown[]) => unknown)(...values)
  process.send!({ id, result }, () => {})
})
