import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron'
import type { Bridge } from '../api/contract.ts'
import type { Service } from '../api/service.ts'

type Choice = Parameters<Bridge['choosePaths']>[0]

/** On Windows and Linux one dialog cannot offer both files and folders. */
const DIALOGS: Record<Choice, OpenDialogOptions> = {
  files: { title: 'Choose recordings', properties: ['openFile', 'multiSelections'] },
  folder: { title: 'Choose a folder of recordings', properties: ['openDirectory'] },
  manifest: { title: 'Choose a manifest', properties: ['openFile'] },
  table: { title: 'Choose a table', properties: ['openFile'] },
  backup: { title: 'Choose a backup', properties: ['openFile'] },
  destination: { title: 'Choose where to save', properties: ['openDirectory', 'createDirectory'] },
}

/** The other end of the bridge. Only this window's page can reach it. */
export function answerWindow(window: BrowserWindow, service: Service): void {
  const { ipc } = window.webContents
  ipc.handle('call', (_event, name: unknown, input: unknown) => service.dispatch(name, input))
  ipc.handle('choosePaths', async (_event, what: Choice) => {
    const { canceled, filePaths } = await dialog.showOpenDialog(window, DIALOGS[what])
    return canceled ? [] : filePaths
  })
}
