import { readJpeg } from '../../formats/thermal/jpeg.ts'
import { onUserError } from '../../user-error.ts'
import type { Frame } from '../../vocabulary.ts'

/** Null where the camera wrote one that cannot be read, which costs its frame nothing. */
export const decodedPhotograph = (jpeg: Uint8Array): Frame | null =>
  onUserError(
    () => ({ sensor: 'photograph', ...readJpeg(Buffer.from(jpeg)).picture }),
    () => null,
  )
