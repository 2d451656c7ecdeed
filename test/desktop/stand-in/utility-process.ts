import { fork, type ChildProcess } from 'node:child_process'
import { EventEmitter } from 'node:events'
import { join } from 'node:path'
import type * as Electron from 'electron'
import { app } from './app.ts'

/** Long enough for a call to arrive before the process has spawned. */
const SPAWN_DELAY_MS = 50

export const utilityProcesses: UtilityProcess[] = []

/** A real child process. Like Electron's, it keeps early messages, and cannot be killed early. */
export class UtilityProcess
  extends EventEmitter
  implements Pick<Electron.UtilityProcess, 'pid' | 'postMessage' | 'kill'>
{
  pid: number | undefined
  exited = false
  #child: ChildProcess | undefined
  #early: object[] = []

  static fork(...[entry]: Parameters<typeof Electron.utilityProcess.fork>): UtilityProcess {
    app.requireReady('utilityProcess')
    const started = new UtilityProcess()
    utilityProcesses.push(started)
    setTimeout(() => started.#spawn(entry), SPAWN_DELAY_MS)
    return started
  }

  postMessage(message: unknown): void {
    const envelope = { data: structuredClone(message) }
    if (this.#child) this.#child.send(envelope, () => {})
    else this.#early.push(envelope)
  }

  kill = () => this.pid !== undefined && this.#child!.kill()

  #spawn(entry: string): void {
    const child = fork(join(import.meta.dirname, 'utility-child.ts'), [entry], {
      execArgv: ['--unhandled-rejections=warn'],
      serialization: 'advanced',
    })
    this.#child = child
    this.pid = child.pid
    child.on('message', (message) => this.emit('message', message))
    child.on('exit', (code) => {
      this.exited = true
      this.pid = undefined
      this.emit('exit', code ?? 1)
    })
    for (const envelope of this.#early) child.send(envelope, () => {})
    this.emit('spawn')
  }
}
