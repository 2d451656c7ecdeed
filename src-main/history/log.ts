import { appendFileSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs'
import manifest from '../../package.json' with { type: 'json' }
import { databasePath, logPath } from './folders.ts'

/** Past this the log starts again, and the one before it is kept. */
const MOST_BYTES = 1 << 20

const SECRETS: [pattern: RegExp, shown: string][] = [
  [/(\w:\/\/[^\s/:]*:)\S+@/g, '$1***@'],
  [/((?:password|token)["']?\s*[=:]\s*)("[^"]*"|\S+)/gi, '$1***'],
]

/** Notes a trouble. Callers pass what went wrong and never the input, which may hold a password. */
export function writeLog(folder: string, text: string): void {
  if (!existsSync(databasePath(folder))) return
  const path = logPath(folder)
  const safe = SECRETS.reduce((left, [pattern, shown]) => left.replace(pattern, shown), text)
  try {
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES) {
      renameSync(path, `${path}.old`)
    }
    appendFileSync(path, `${new Date().toISOString()} ${safe}\n`)
  } catch {
    // A full disk, say: the trouble itself still reaches the user.
  }
}

/** What a user sends with a problem. */
export function readLog(folder: string): string {
  const { platform, arch, versions } = process
  const runtime = versions.electron ? `Electron ${versions.electron}` : `Node ${versions.node}`
  const files = [`${logPath(folder)}.old`, logPath(folder)].filter((path) => existsSync(path))
  const entries = files.map((path) => readFileSync(path, 'utf8')).join('')
  return `Millwright log: version ${manifest.version}, ${runtime}, ${platform} ${arch}\n${entries}`
}
