import { globSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { readFileSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename, dirname, join } from 'node:path'

/** Another computer may be writing to the same share. */
const PREFIX = `millwright-${encodeURIComponent(hostname())}-`
const OWNER = /^(\d+)\.partial-\w{6}$/

/** A folder of this process's own in `parent`, for what may be moved into place only when whole. */
export function partialFolder(parent: string) {
  mkdirSync(parent, { recursive: true })
  removeAbandoned(parent)
  const path = mkdtempSync(join(parent, `${PREFIX}${process.pid}.partial-`))
  return { path, [Symbol.dispose]: () => remove(path) }
}

/** Those whose process was killed. */
export function removeAbandoned(parent: string): void {
  for (const name of globSync(`${PREFIX}*`, { cwd: parent })) {
    const pid = OWNER.exec(name.slice(PREFIX.length))?.[1]
    if (pid && !isRunning(Number(pid))) remove(join(parent, name))
  }
}

/** The file is replaced whole, or not at all. */
export function writeWhole(file: string, content: string | Uint8Array, mode?: number): void {
  using partial = partialFolder(dirname(file))
  const written = join(partial.path, basename(file))
  writeFileSync(written, content, { mode, flush: true })
  renameSync(written, file)
}

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true })
  } catch {
    // Such as on a disk that has been pulled out. The next writer there tries again.
  }
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0)
    // One that was killed with its parent is listed, as a zombie, until init collects it.
    return (
      process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ')
    )
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}
