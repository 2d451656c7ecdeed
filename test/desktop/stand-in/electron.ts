/** What the main process gets for `import … from 'electron'`. Anything else fails to import. */
import type * as Electron from 'electron'
import { app } from './app.ts'

export { app }
export { BrowserWindow } from './browser-window.ts'
export { UtilityProcess as utilityProcess } from './utility-process.ts'

type MenuTemplate = Parameters<typeof Electron.Menu.buildFromTemplate>[0]

/** What the user sees, and what they will pick in the next dialog. */
export const desk = {
  menu: [] as MenuTemplate,
  dialog: undefined as Electron.OpenDialogOptions | undefined,
  picks: [] as string[],
  question: undefined as Electron.MessageBoxOptions | undefined,
  button: '',
  opened: '',
  awake: new Set<number>(),
}

export const dialog: Pick<Electron.Dialog, 'showOpenDialog' | 'showMessageBox' | 'showErrorBox'> = {
  async showMessageBox(...values: unknown[]) {
    desk.question = values.at(-1) as Electron.MessageBoxOptions
    return { response: desk.question.buttons!.indexOf(desk.button), checkboxChecked: false }
  },
  async showOpenDialog(...values: unknown[]) {
    desk.dialog = values.at(-1) as Electron.OpenDialogOptions
    return { canceled: desk.picks.length === 0, filePaths: desk.picks }
  },
  showErrorBox: (title, content) => console.error(`${title}: ${content}`),
}

export const Menu: Pick<typeof Electron.Menu, 'buildFromTemplate' | 'setApplicationMenu'> = {
  buildFromTemplate: (items) => ({ items }) as Electron.Menu,
  setApplicationMenu: (menu) => void (desk.menu = menu?.items ?? []),
}

/** A 1920 × 1080 laptop at 150%, less its taskbar. */
export const screen: Pick<Electron.Screen, 'getPrimaryDisplay'> = {
  getPrimaryDisplay() {
    app.requireReady('screen')
    return { workAreaSize: { width: 1280, height: 672 } } as Electron.Display
  },
}

export const shell: Pick<Electron.Shell, 'openPath'> = {
  async openPath(path) {
    desk.opened = path
    return ''
  },
}

let nextBlocker = 0

export const powerSaveBlocker: Pick<Electron.PowerSaveBlocker, 'start' | 'stop'> = {
  start() {
    desk.awake.add(nextBlocker)
    return nextBlocker++
  },
  stop: (id) => desk.awake.delete(id),
}
