import { extname } from 'node:path'
import { BrowserWindow, screen, type DownloadItem } from 'electron'

/** A window that shows our page and nothing else, and gives it no power but the bridge. */
export function createWindow(preload: string): BrowserWindow {
  // A laptop that scales its display to 150% has less room than the screens are drawn for.
  const room = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    title: 'Millwright',
    width: Math.min(1366, room.width),
    height: Math.min(768, room.height),
    minWidth: Math.min(1024, room.width),
    minHeight: Math.min(600, room.height),
    backgroundColor: '#14181d',
    webPreferences: {
      preload,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // Its dictionaries would be fetched from the internet.
      spellcheck: false,
    },
  })
  const { webContents } = window
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.session.setPermissionCheckHandler(() => false)
  webContents.session.setPermissionRequestHandler((_page, _permission, answer) => answer(false))
  webContents.session.on('will-download', (_event, item) => describeSaveDialog(item))
  return window
}

/** Rejects if the page or its bridge cannot be loaded. */
export function loadPage(window: BrowserWindow, file: string): Promise<void> {
  return new Promise((resolve, reject) => {
    window.webContents.once('preload-error', (_event, _path, error) => reject(error))
    // Closing the window early also fails the load.
    window.loadFile(file).then(resolve, (error) => window.isDestroyed() || reject(error))
  })
}

/** The dialog's title would be a blob's address, and a retyped name could lose its extension. */
function describeSaveDialog(item: DownloadItem): void {
  const extension = extname(item.getFilename()).slice(1)
  const filter = { name: `${extension.toUpperCase()} file`, extensions: [extension] }
  item.setSaveDialogOptions({ title: 'Save', filters: extension ? [filter] : [] })
}
