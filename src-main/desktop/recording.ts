import { dialog, powerSaveBlocker, type BrowserWindow } from 'electron'
import type { Service } from '../api/service.ts'

let blocker: number | undefined

/** The screen may still go dark. */
export function stayAwake(active: boolean): void {
  if (blocker !== undefined) powerSaveBlocker.stop(blocker)
  blocker = active ? powerSaveBlocker.start('prevent-app-suspension') : undefined
}

/** Exit in the menu closes the window too, so it is asked here as well. */
export function askBeforeQuitting(window: BrowserWindow, service: Service): void {
  window.on('close', async (event) => {
    const names = service.recordingAssets()
    if (names.length === 0) return
    event.preventDefault()
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      title: 'Millwright',
      message: `Quit while recording ${names.join(', ')}?`,
      detail: 'Nothing is measured, and no alarm is raised, until Millwright is started again.',
      buttons: ['Keep recording', 'Quit'],
      defaultId: 0,
      cancelId: 0,
    })
    if (response === 1) window.destroy()
  })
}
