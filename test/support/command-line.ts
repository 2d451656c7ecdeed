import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect } from 'vitest'

const LAUNCHER = join(import.meta.dirname, '../../bin/millwright.js')

/** The built command line, run in `folder` with its default workspace there too. */
export function commandLine(folder, environment = process.env) {
  const env = { ...environment, MILLWRIGHT_WORKSPACE: join(folder, 'default') }
  const run = (line, input?) =>
    spawnSync(process.execPath, [LAUNCHER, ...line.split(' ')], {
      cwd: folder,
      env,
      input,
      encoding: 'utf8',
    })
  function json(line, status = 0) {
    const ended = run(`${line} --json`)
    expect(ended.status, ended.stderr).toBe(status)
    return JSON.parse(ended.stdout)
  }
  return { run, json }
}
