import koffi from 'koffi'
import { Outage } from './driver.ts'

// The default stack of a background call is far smaller than Windows' own libraries expect.
koffi.config({ async_stack_size: 2 ** 20 })

export { koffi }

/** Loads the first of `names` that there is. */
export function loadLibrary(names: string[], title: string, remedy: string) {
  let message = ''
  for (const name of names) {
    try {
      return koffi.load(name)
    } catch (error) {
      message ||= (error as Error).message.replace('Failed to load shared library: ', '')
    }
  }
  throw new Outage('driver-missing', `${title} could not be loaded (${message}).`, remedy)
}

/** The text up to the first zero. */
export const textIn = (bytes: Buffer, encoding: BufferEncoding = 'latin1') =>
  bytes.toString(encoding).split('\0', 1)[0]
