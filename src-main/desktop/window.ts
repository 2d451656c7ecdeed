import { BrowserWindow } from 'electron'

/** A window that shows our page and nothing else, and gives it no power but the bridge. */
export function createWindow(preload: string): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Millwright',
    width: 1366,
    height: 768,
    minWidth: 1024,
    minHeight: 600,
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
  webContents.session.setPermissionRequestHandler((_page, _permission, answer) => answer(false))
  return window
}
