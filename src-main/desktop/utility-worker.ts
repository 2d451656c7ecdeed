import { utilityProcess } from 'electron'
import type { StartWorker } from '../workflows/jobs/job.ts'

/** Starts workers as utility processes: in Electron, `child_process.fork` may be disabled. */
export function utilityWorker(entry: string): StartWorker {
  return () => {
    const child = utilityProcess.fork(entry, [], { serviceName: 'Millwright job' })
    return {
      send: (request) => child.postMessage(request),
      onMessage: (listener) => void child.on('message', listener),
      onExit(listener) {
        child.on('exit', (code) => listener(`code ${code}`))
        // V8 ran out of memory, say. With no listener, this would be thrown in the main process.
        child.on('error', (_type, location) => listener(`fatal error: ${location}`))
      },
      kill() {
        // One that has not spawned yet cannot be killed yet.
        if (!child.kill()) child.once('spawn', () => child.kill())
      },
    }
  }
}
