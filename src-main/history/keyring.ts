import { createRequire } from 'node:module'
import type * as Keyring from '@napi-rs/keyring'
import { UserError } from '../user-error.ts'

/**
 * Works on one entry of the system's keyring: Windows' Credential Manager, or Linux's Secret
 * Service. The library would otherwise turn to the kernel's keyring, which a restart empties.
 */
export function inKeyring<Result>(id: string, work: (entry: Keyring.Entry) => Result): Result {
  if (process.env.MILLWRIGHT_KEYRING === 'off') throw unusable('MILLWRIGHT_KEYRING is off')
  try {
    const { Entry } = createRequire(import.meta.url)('@napi-rs/keyring') as typeof Keyring
    return work(new Entry('Millwright', id, { linux: { store: 'secret-service' } }))
  } catch (error) {
    throw unusable((error as Error).message)
  }
}

const unusable = (cause: string) =>
  new UserError(
    `The system’s keyring, which holds the password, cannot be used (${cause}).`,
    'Unlock the keyring, or enter the password again.',
  )
