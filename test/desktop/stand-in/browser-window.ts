import { EventEmitter } from 'node:events'
import { access } from 'node:fs/promises'
import type * as Electron from 'electron'
import { app } from './app.ts'
import { isPrevented } from './event.ts'
import { runPreload, type Handlers, type PageWorld } from './preload.ts'

/** The handler that one of Electron's setters takes. */
type Given<Setter extends (handler: never) => void> = Parameters<Setter>[0]

type PermissionSetter = 'setPermissionCheckHandler' | 'setPermissionRequestHandler'

class Session extends EventEmitter implements Pick<Electron.Session, PermissionSetter> {
  checkPermission: Given<Electron.Session['setPermissionCheckHandler']> = null
  requestPermission: Given<Electron.Session['setPermissionRequestHandler']> = null

  setPermissionCheckHandler(handler: Session['checkPermission']): void {
    this.checkPermission = handler
  }

  setPermissionRequestHandler(handler: Session['requestPermission']): void {
    this.requestPermission = handler
  }
}

class WebContents
  extends EventEmitter
  implements Pick<Electron.WebContents, 'setWindowOpenHandler'>
{
  readonly session = new Session()
  readonly handlers: Handlers = new Map()
  readonly ipc: Pick<Electron.IpcMain, 'handle'> = {
    handle: (channel, listener) => void this.handlers.set(channel, listener),
  }
  openWindow: Given<Electron.WebContents['setWindowOpenHandler']> = () => ({ action: 'allow' })

  setWindowOpenHandler(handler: WebContents['openWindow']): void {
    this.openWindow = handler
  }
}

export class BrowserWindow
  extends EventEmitter
  implements
    Pick<
      Electron.BrowserWindow,
      'loadFile' | 'close' | 'destroy' | 'isDestroyed' | 'isMinimized' | 'restore' | 'focus'
    >
{
  state: 'minimised' | 'shown' | 'focused' = 'focused'
  readonly webContents = new WebContents()
  readonly options: Electron.BrowserWindowConstructorOptions
  file = ''
  world: PageWorld = {}

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    super()
    app.requireReady('BrowserWindow')
    this.options = options
    app.windows.add(this)
  }

  async loadFile(file: string): Promise<void> {
    await access(file)
    this.file = file
    const preload = this.options.webPreferences!.preload!
    try {
      this.world = runPreload(preload, this.webContents.handlers)
    } catch (error) {
      // The page loads all the same, without its bridge.
      this.webContents.emit('preload-error', {}, preload, error)
    }
  }

  close = () => void (isPrevented(this, 'close') || this.destroy())

  destroy = () => app.forget(this)

  isMinimized = () => this.state === 'minimised'

  restore = () => void (this.state = 'shown')

  focus = () => void (this.state = this.isMinimized() ? 'minimised' : 'focused')

  isDestroyed = () => !app.windows.has(this)
}
