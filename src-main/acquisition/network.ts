import { Outage } from './driver.ts'

/** Explains a failed connection to `title`, such as "The camera at http://…". */
export function networkOutage(title: string, error: unknown): Outage {
  const { code = '', message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Outage(
      'settings',
      `${title} has a certificate that is not trusted (${message}).`,
      'Use the name that is on the certificate, and supply the certificate of its authority.',
    )
  }
  return new Outage(
    'unreachable',
    `${title} cannot be reached (${typeof code === 'string' && code ? code : message}).`,
    'Check its address, its power and the network.',
  )
}

export const refusedLogin = (title: string) =>
  new Outage('permission', `${title} refused the user name or password.`, 'Enter them again.')
