import '../no-telemetry.ts'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { app, dialog, Menu } from 'electron'
import { defaultWorkspaceFolder } from '../api/default-workspace.ts'
import { createService } from '../api/service.ts'
import { answerWindow } from './ipc.ts'
import { applicationMenu } from './menu.ts'
import { OPEN_NOTICE } from './open-notice.ts'
import { askBeforeQuitting, stayAwake } from './recording.ts'
import { utilityWorker } from './utility-worker.ts'
import { bringForward, createWindow, loadPage } from './window.ts'

// Built, this file lies in out/main.
const built = (path: string) => join(import.meta.dirname, path)

// Not strict: Chromium's own switches are on the same command line.
const { workspace } = parseArgs({
  options: { workspace: { type: 'string' } },
  strict: false,
}).values

const workspaceFolder =
  typeof workspace === 'string' ? resolve(workspace) : defaultWorkspaceFolder()

const service = createService({
  workspaceFolder,
  startWorker: utilityWorker(built('desktop-worker.js')),
  onRecordingChange: stayAwake,
})

async function start(): Promise<void> {
  Menu.setApplicationMenu(applicationMenu(workspaceFolder))
  const window = createWindow(built('../preload/bridge.cjs'))
  answerWindow(window, service)
  askBeforeQuitting(window, service)
  void service.resumeRecording()
  app.on('second-instance', () => bringForward(window))
  await loadPage(window, built('../renderer/index.html'))
  console.log(OPEN_NOTICE)
}

// Closing the window leads here too, whereas the menu's Exit skips "window-all-closed".
app.on('will-quit', (event) => {
  event.preventDefault()
  void service.close().finally(() => app.exit(0))
})

if (app.requestSingleInstanceLock()) {
  // Electron is not ready until this module has finished, so awaiting here would hang.
  app
    .whenReady()
    .then(start)
    .catch((error: Error) => {
      dialog.showErrorBox('Millwright cannot start', error.message)
      app.exit(1)
    })
} else {
  console.log('Millwright is already open.')
  app.exit(0)
}
