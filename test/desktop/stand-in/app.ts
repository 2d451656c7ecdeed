import { EventEmitter } from 'node:events'
import type { App } from 'electron'
import { isPrevented } from './event.ts'

class StandInApp
  extends EventEmitter
  implements Pick<App, 'whenReady' | 'quit' | 'exit' | 'requestSingleInstanceLock'>
{
  readonly windows = new Set<{ close(): void }>()
  #ready = Promise.withResolvers<void>()
  #isReady = false
  #quitting = false

  whenReady = () => this.#ready.promise

  requestSingleInstanceLock = () => !process.env.STAND_IN_ALREADY_OPEN

  exit = (code?: number) => process.exit(code)

  quit(): void {
    if (this.#quitting || isPrevented(this, 'before-quit')) return
    this.#quitting = true
    for (const window of this.windows) window.close()
    if (this.windows.size === 0 && !isPrevented(this, 'will-quit')) this.exit(0)
    this.#quitting = false
  }

  becomeReady(): void {
    this.#isReady = true
    this.#ready.resolve()
  }

  requireReady(what: string): void {
    if (!this.#isReady) throw new Error(`${what} cannot be used before the app is ready.`)
  }

  forget(window: { close(): void }): void {
    this.windows.delete(window)
    if (this.windows.size > 0 || this.#quitting) return
    if (!this.emit('window-all-closed')) this.quit()
  }
}

export const app = new StandInApp()
