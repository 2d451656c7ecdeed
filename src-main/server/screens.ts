import { readdir, readFile } from 'node:fs/promises'
import { extname, join, relative, sep } from 'node:path'
import { UserError } from '../user-error.ts'

interface ScreenFile {
  type: string
  bytes: Buffer
}

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

/**
 * The built screens, by their path in an address. Held in memory, they outlast a rebuild of the
 * folder, and no request's path ever reaches the disk.
 */
export async function readScreens(folder: string): Promise<Map<string, ScreenFile>> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => [])
  const screens = new Map<string, ScreenFile>()
  for (const { parentPath, name } of entries.filter((entry) => entry.isFile())) {
    const file = join(parentPath, name)
    screens.set(encodeURI(`/${relative(folder, file).replaceAll(sep, '/')}`), {
      type: TYPES[extname(name)] ?? 'application/octet-stream',
      bytes: await readFile(file),
    })
  }
  const page = screens.get('/index.html')
  if (!page) throw new UserError(`There are no screens in ${folder}.`, 'Run "npm run build".')
  return screens.set('/', page)
}
