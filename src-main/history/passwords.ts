import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** A password belongs to one user at one address, so a changed address is never sent it. */
export interface Login {
  url: string
  username: string | null
}

/** Outside the database, so that no backup or export carries them. */
const pathIn = (folder: string) => join(folder, 'passwords.json')

const keyOf = ({ url, username }: Login) => `${username ?? ''}@${url}`

function readAll(folder: string): Record<string, string | undefined> {
  if (!existsSync(pathIn(folder))) return {}
  try {
    return JSON.parse(readFileSync(pathIn(folder), 'utf8'))
  } catch {
    // The parser's message would quote the file. The logins fail, and say what to do.
    return {}
  }
}

export const passwordFor = (folder: string, login: Login) => readAll(folder)[keyOf(login)]

/** An empty password removes the one that was kept. */
export function savePassword(folder: string, login: Login, password: string): void {
  const text = JSON.stringify({ ...readAll(folder), [keyOf(login)]: password || undefined })
  writeFileSync(`${pathIn(folder)}.partial`, text, { mode: 0o600, flush: true })
  renameSync(`${pathIn(folder)}.partial`, pathIn(folder))
}
