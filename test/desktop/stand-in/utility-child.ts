/** The inside of a utility process: it has `process.parentPort`, and ends with its parent. */
import { EventEmitter } from 'node:events'
import { pathToFileURL } from 'node:url'
import type * as Electron from 'electron'

class ParentPort extends EventEmitter implements Pick<Electron.ParentPort, 'postMessage'> {
  postMessage(message: unknown): void {
    process.send!(structuredClone(message), () => {})
  }
}

const parentPort = new ParentPort()
Object.defineProperty(process, 'parentPort', { value: parentPort })
process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'))

await import(pathToFileURL(process.argv[2]).href)

// Node keeps what arrives until there is a listener, as Electron does.
process.on('message', ({ data }: { data: unknown }) =>
  parentPort.emit('message', { data, ports: [] } satisfies Electron.MessageEvent),
)
