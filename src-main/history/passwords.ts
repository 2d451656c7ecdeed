import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onUserError, UserError } from '../user-error.ts'
import { inKeyring } from './keyring.ts'
import { writeWhole } from './partial.ts'

/** A password belongs to one user at one address, so a changed address is never sent it. */
export interface Login {
  url: string
  username: string | null
}

export interface TypedLogin extends Login {
  password: string
  /** The user lets it be stored so, where there is no keyring. */
  unencrypted?: boolean
}

/** The name of its entry in the keyring, or the password. Bare, it is yet to be moved there. */
type Kept = { keyring: string } | { unencrypted: string } | string

type Place = 'keyring' | 'file' | 'memory'

/** Outside the database, so that no backup or export carries it. */
const pathIn = (folder: string) => join(folder, 'passwords.json')

const keyOf = ({ url, username }: Login) => `${username ?? ''}@${url}`
const heldKey = (folder: string, login: Login) => `${folder} ${keyOf(login)}`

/** For as long as this process runs: those that may not be stored, and those read from the keyring. */
export const heldPasswords = new Map<string, string>()

function readAll(folder: string): Record<string, Kept | undefined> {
  if (!existsSync(pathIn(folder))) return {}
  try {
    return JSON.parse(readFileSync(pathIn(folder), 'utf8'))
  } catch {
    // The parser's message would quote the file. The logins fail, and say what to do.
    return {}
  }
}

function replace(folder: string, key: string, kept: Kept | undefined): void {
  const { [key]: before, ...others } = readAll(folder)
  if (!before && !kept) return
  writeWhole(pathIn(folder), JSON.stringify({ ...others, [key]: kept }), 0o600)
  if (isInKeyring(before)) tryKeyring(before.keyring, (entry) => entry.deleteCredential())
}

const isInKeyring = (kept?: Kept) => typeof kept === 'object' && 'keyring' in kept

/** Whether it could be done. */
const tryKeyring = (id: string, work: Parameters<typeof inKeyring>[1]) =>
  onUserError(
    () => inKeyring(id, work) !== false,
    () => false,
  )

export const hasKeyring = () => tryKeyring('any', () => {})

function putInKeyring(password: string): Kept | undefined {
  const id = randomUUID()
  return tryKeyring(id, (entry) => entry.setPassword(password)) ? { keyring: id } : undefined
}

/** Where a login's password is, if there is one. This does not open the keyring. */
export function placeOfPassword(folder: string, login: Login): Place | null {
  const kept = readAll(folder)[keyOf(login)]
  if (kept) return isInKeyring(kept) ? 'keyring' : 'file'
  return heldPasswords.has(heldKey(folder, login)) ? 'memory' : null
}

export function passwordFor(folder: string, login: Login): string | undefined {
  const kept = readAll(folder)[keyOf(login)]
  if (!kept) return heldPasswords.get(heldKey(folder, login))
  if (!isInKeyring(kept)) return typeof kept === 'string' ? kept : kept.unencrypted
  const id = kept.keyring
  const password = heldPasswords.get(id) ?? inKeyring(id, (entry) => entry.getPassword())
  if (password) heldPasswords.set(id, password)
  return password ?? undefined
}

/** An empty password removes the one that was kept. */
export function savePassword(folder: string, { password, unencrypted, ...login }: TypedLogin) {
  const otherwise = unencrypted ? { unencrypted: password } : undefined
  const kept = password ? (putInKeyring(password) ?? otherwise) : undefined
  replace(folder, keyOf(login), kept)
  if (password && !kept) heldPasswords.set(heldKey(folder, login), password)
  else heldPasswords.delete(heldKey(folder, login))
}

/** For a command, with which a password that is only held would be lost. */
export const passwordNotStored = () =>
  new UserError(
    'The settings are saved, but not the password: there is no keyring here to protect it.',
    'Unlock or install a keyring, or add --store-unencrypted to keep it in the workspace’s folder.',
  )

/** Without a keyring they stay, since a recording may rely on them. */
export function movePasswordsToKeyring(folder: string): void {
  for (const [key, kept] of Object.entries(readAll(folder))) {
    if (typeof kept !== 'string') continue
    const moved = putInKeyring(kept)
    if (!moved) return
    replace(folder, key, moved)
  }
}
