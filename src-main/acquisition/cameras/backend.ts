import type { CameraModel } from '../../vocabulary.ts'
import { Outage, RETRYING } from '../driver.ts'
import type { Model } from './models.ts'

/** One operating system's way to a USB camera's untouched bytes. */
export interface Backend {
  list(): { id: string; model: CameraModel }[]
  /** Whole frames, until it fails or `signal` is aborted. */
  frames(id: string, model: Model, signal: AbortSignal): AsyncIterable<Buffer>
}

const TROUBLES = {
  unplugged: ['The camera was unplugged, or stopped sending', 'Check its USB cable.'],
  busy: ['Another program is using the camera', 'Close that program.'],
  permission: [
    'You may not use the camera',
    'On Linux, join the group "video". On Windows, let desktop apps use cameras under Privacy.',
  ],
  failed: ['The camera could not be read', RETRYING],
}

export function cameraTrouble(cause: keyof typeof TROUBLES, detail?: string): Outage {
  const [reason, remedy] = TROUBLES[cause]
  return new Outage(cause, detail ? `${reason} (${detail}).` : `${reason}.`, remedy)
}
