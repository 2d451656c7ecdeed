import { readdirSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'

export interface ListedFile {
  /** As given; for a folder's content, the folder as given joined with the relative name. */
  file: string
  path: string
}

/** Hidden files, Office's lock files, and what Windows and macOS leave in folders. */
const CLUTTER =
  /^(\.|~\$)|^(thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin|system volume information)$/i

const collator = new Intl.Collator('en', { numeric: true })

/** Orders "run2" before "run10". */
export function compareNaturally(a: string, b: string): number {
  return collator.compare(a, b) || (a < b ? -1 : Number(a > b))
}

/**
 * A path that is missing or gives no files is listed itself, so that reading it says why. Relative
 * paths start from `base`, which is no part of the files' names.
 */
export function listFiles(paths: string[], base = '.'): ListedFile[] {
  return paths
    .flatMap((given) => {
      const files = filesUnder(given, base, new Set())
      return files.length > 0 ? files : [given]
    })
    .map((file) => ({ file, path: resolve(base, file) }))
}

/** `entered` keeps a link to an enclosing folder from being followed for ever. */
function filesUnder(path: string, base: string, entered: Set<string>): string[] {
  let entries
  try {
    entries = readdirSync(resolve(base, path), { withFileTypes: true })
  } catch {
    return [path]
  }
  const real = realpathSync(resolve(base, path))
  if (entered.has(real)) return []
  entered.add(real)
  return entries
    .filter(({ name }) => !CLUTTER.test(name))
    .sort((a, b) => compareNaturally(a.name, b.name))
    .flatMap((entry) => {
      const inner = join(path, entry.name)
      return entry.isFile() ? [inner] : filesUnder(inner, base, entered)
    })
}
