import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'

export const ROOT = join(import.meta.dirname, '../..')
export const STAND_IN = join(import.meta.dirname, 'stand-in/executable.ts')

const started = []
afterAll(() => Promise.all(started.map((program) => program.stop())))

/** Starts a program, gathers what it prints, and ends it with the test file at the latest. */
export function startProgram(command, parameters, options = {}) {
  const child = spawn(command, parameters, options)
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
  // "close" waits for every process that shares the output, so an orphan keeps it from coming.
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, output }))
  const program = {
    child,
    ended,
    output: () => output,
    /** Settles with the match once `pattern` is printed. */
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => output.match(pattern) && resolve(output.match(pattern))
        look()
        child.stdout.on('data', look)
        ended.then(() => reject(new Error(`It ended without printing ${pattern}:\n${output}`)))
      }),
    stop(signal) {
      child.kill(signal)
      return ended
    },
  }
  started.push(program)
  return program
}

/** A copy of the built program, which a test may damage and a rebuild leaves alone. */
export function copyOfBuild({ withPackages = true } = {}) {
  const folder = scratchFolder()
  for (const name of ['out', 'bin', 'models', 'resources', 'package.json']) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true })
  }
  if (withPackages) {
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction')
  }
  return folder
}

/** Calls the API of the server that printed `address`, and gives its reply. */
export async function callServer(address, name, input) {
  const { origin, searchParams } = new URL(address)
  const response = await fetch(`${origin}/api/${name}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${searchParams.get('token')}` },
    body: JSON.stringify({ input }),
  })
  return response.json()
}

export const ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]+(?=\s)/
