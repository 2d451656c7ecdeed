import { mkdir, readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { compareNaturally } from '../../formats/list-files.ts'
import { UserError } from '../../user-error.ts'

/** A folder of recordings is imported whole, so there is no need to list all of a huge one. */
const MOST_LISTED = 5000

/** A folder's content, for choosing files in a browser, which cannot give paths itself. */
export async function browseFolder(given = homedir()) {
  const path = resolve(given)
  const folder = (await stat(path)).isDirectory() ? path : dirname(path)
  const found = await readdir(folder, { withFileTypes: true })
  const entries = await Promise.all(
    found
      .filter(({ name }) => !name.startsWith('.'))
      .map(async (entry) => {
        const inner = join(folder, entry.name)
        const target = entry.isSymbolicLink() ? await stat(inner).catch(() => entry) : entry
        return { name: entry.name, path: inner, isFolder: target.isDirectory() }
      }),
  )
  entries.sort(
    (a, b) => Number(b.isFolder) - Number(a.isFolder) || compareNaturally(a.name, b.name),
  )
  return {
    folder,
    parent: dirname(folder) === folder ? null : dirname(folder),
    /** Set where the given path is a file, which `folder` then holds. */
    file: folder === path ? null : path,
    entries: entries.slice(0, MOST_LISTED),
    total: entries.length,
  }
}

export async function makeFolder(parent: string, name: string): Promise<string> {
  if (/[<>:"/\\|?*]|^\.|\.$/.test(name)) {
    throw new UserError(
      `A folder cannot be named "${name}".`,
      'Leave out < > : " / \\ | ? and *, and a full stop at either end.',
    )
  }
  const path = resolve(parent, name)
  await mkdir(path)
  return path
}
