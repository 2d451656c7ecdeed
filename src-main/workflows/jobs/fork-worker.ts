import { fork } from 'node:child_process'
import type { StartWorker } from './job.ts'

/** Starts workers as Node child processes that run the module at `entry`. */
export function forkWorker(entry: string): StartWorker {
  return () => {
    const child = fork(entry, {
      execArgv: [],
      serialization: 'advanced',
      // Standard output carries the command line's JSON, so a library's chatter must not reach it.
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    return {
      // A child that has just died cannot be written to, and its exit says why.
      send: (message) => void child.send(message, () => {}),
      onMessage: (listener) => void child.on('message', listener),
      onExit(listener) {
        child.on('exit', (code, signal) => listener(signal ?? `code ${code}`))
        child.on('error', (error) => listener(error.message))
      },
      kill: () => void child.kill('SIGKILL'),
    }
  }
}
