import { createWriteStream, mkdtempSync, rmSync } from 'node:fs'
import { mkdir, readdir, rm, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { UserError } from '../user-error.ts'

const PREFIX = 'millwright-drop-'
/** No import waits this long, so an older drop is what a crash left behind. */
const ABANDONED_MS = 3 * 86_400_000
/** Names that would lead out of the drop's folder, or on Windows to a device or a hidden stream. */
const UNSAFE_NAME = /^[. ]*$|[/\\\p{Cc}]/u
const UNSAFE_ON_WINDOWS = /:|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i

export type Drops = ReturnType<typeof createDrops>

/**
 * A browser does not tell where a dropped file lies, so the page sends a copy. Each drop gets a
 * temporary folder, which goes when the page is done with it or the server ends.
 */
export function createDrops() {
  const folders = new Map<string, string>()

  function folderOf(id: string): string {
    const folder = folders.get(id)
    if (!folder) throw new UserError('Those dropped files are no longer held.', 'Drop them again.')
    return folder
  }

  function close(): void {
    process.off('exit', close)
    for (const folder of folders.values()) rmSync(folder, { recursive: true, force: true })
    folders.clear()
  }

  process.on('exit', close)
  return {
    async open() {
      await removeAbandoned([...folders.keys()])
      const folder = mkdtempSync(join(tmpdir(), PREFIX))
      folders.set(basename(folder), folder)
      return { id: basename(folder), folder }
    },
    /** `names` are those of the file's folders, then its own. */
    async receive(id: string, names: string[], content: Readable) {
      if (names.length === 0 || names.some(isUnsafe)) {
        throw new UserError(`"${names.join('/')}" is no name for a file.`, 'Rename it.')
      }
      const path = join(folderOf(id), ...names)
      await mkdir(dirname(path), { recursive: true })
      await pipeline(content, createWriteStream(path, { flags: 'wx' }))
    },
    async discard(id: string) {
      await rm(folderOf(id), { recursive: true, force: true })
      folders.delete(id)
    },
    close,
  }
}

const isUnsafe = (name: string) =>
  UNSAFE_NAME.test(name) || (process.platform === 'win32' && UNSAFE_ON_WINDOWS.test(name))

async function removeAbandoned(inUse: string[]): Promise<void> {
  const names = (await readdir(tmpdir())).filter(
    (name) => name.startsWith(PREFIX) && !inUse.includes(name),
  )
  // Another user's cannot be removed, and need not be.
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(tmpdir(), name)
      if (Date.now() - (await stat(folder)).mtimeMs > ABANDONED_MS)
        await rm(folder, { recursive: true })
    }),
  )
}
