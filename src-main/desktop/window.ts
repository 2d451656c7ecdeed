import { extname } from 'node:path'
import { BrowserWindow, screen, type DownloadItem, type Session } from 'electron'

/** A window that shows our page and nothing else, and gives it no power but the bridge. */
export function createWindow(preload: string): BrowserWindow {
  // A laptop that scales its display to 150% has less room than the screens are drawn for.
  const room = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    title: 'Millwright',
    // Electron remembers the size, place and state of a window that has a name.
    name: 'main',
    windowStatePersistence: true,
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
      // A sound card is recorded by the page, also while the window is hidden.
      backgroundThrottling: false,
    },
  })
  const { webContents } = window
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  allowOnlySoundCards(webContents.session)
  webContents.session.on('will-download', (_event, item) => describeSaveDialog(item))
  return window
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore()
  window.focus()
}

function allowOnlySoundCards(session: Session): void {
  session.setPermissionCheckHandler(
    (_page, permission, _origin, { mediaType }) => permission === 'media' && mediaType === 'audio',
  )
  session.setPermissionRequestHandler((_page, permission, answer, details) =>
    answer(
      permission === 'media' && 'mediaTypes' in details && `${details.mediaTypes}` === 'audio',
    ),
  )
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
