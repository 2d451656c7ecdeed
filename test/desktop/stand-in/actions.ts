/** What a test can have the page, the user or the system do to the running program. */
import type * as Electron from 'electron'
import { app } from './app.ts'
import type { BrowserWindow } from './browser-window.ts'
import { desk } from './electron.ts'
import { isPrevented } from './event.ts'
import { utilityProcesses } from './utility-process.ts'

const window = () => [...app.windows][0] as BrowserWindow
const latestWorker = () => utilityProcesses.at(-1)!

export const ACTIONS = {
  look() {
    const { options, file, world } = window()
    const exposed = Object.entries(world).map(([key, api]) => [key, Object.keys(api)])
    return {
      options,
      file,
      exposed: Object.fromEntries(exposed),
      menu: JSON.parse(JSON.stringify(desk.menu)),
    }
  },

  call: (name: string, input: unknown) => window().world.millwright.call(name, input),

  /** Starts a job and cancels it in the same turn, before its process has spawned. */
  async callAndCancel(name: string, input: unknown) {
    const reply = ACTIONS.call(name, input)
    const { result } = (await ACTIONS.call('jobs.list', undefined)) as { result: { id: number }[] }
    await ACTIONS.call('jobs.cancel', { id: result[0].id })
    return reply
  },

  async choosePaths(what: string, picks: string[]) {
    desk.picks = picks
    return { paths: await window().world.millwright.choosePaths(what), dialog: desk.dialog }
  },

  navigate: (url: string) => !isPrevented(window().webContents, 'will-navigate', url),

  openWindow: (url: string) => window().webContents.openWindow({ url } as Electron.HandlerDetails),

  async askPermission(permission: 'media' | 'geolocation', mediaType?: 'audio' | 'video') {
    const { checkPermission, requestPermission } = window().webContents.session
    const page = {} as Electron.WebContents
    const details = { isMainFrame: true, requestingUrl: 'file:///' }
    const checked =
      checkPermission?.(page, permission, 'file://', { ...details, mediaType }) ?? true
    const granted = await new Promise((answer) =>
      requestPermission
        ? requestPermission(page, permission, answer, {
            ...details,
            mediaTypes: mediaType && [mediaType],
          })
        : answer(true),
    )
    return { checked, granted }
  },

  download(name: string) {
    let dialog: Electron.SaveDialogOptions | undefined
    const item: Pick<Electron.DownloadItem, 'getFilename' | 'setSaveDialogOptions'> = {
      getFilename: () => name,
      setSaveDialogOptions: (options) => void (dialog = options),
    }
    const prevented = isPrevented(window().webContents.session, 'will-download', item)
    return { prevented, dialog }
  },

  liveWorkers: () => utilityProcesses.filter(({ exited }) => !exited).length,

  workerId: () => latestWorker().pid,

  exhaustWorkerMemory: () => latestWorker().emit('error', 'FatalError', 'Reached heap limit', '{}'),

  startAgainWhileMinimised() {
    window().state = 'minimised'
    app.emit('second-instance')
    return window().state
  },

  isKeptAwake: () => desk.awake.size > 0,

  /** Gives the question that closing asked. */
  closeAndAnswer(button: string) {
    desk.button = button
    window().close()
    return desk.question
  },

  closeWindow: () => window().close(),

  chooseExit: () => app.quit(),
}
