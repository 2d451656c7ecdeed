import { onUserError, UserError } from '../user-error.ts'
import type { Reading } from '../vocabulary.ts'
import { openRecording } from './read-recording.ts'
import type { OpenedFile } from './recording.ts'
import type { ReadFrame } from './thermal/read-frames.ts'

/** A long table this narrow is no camera's grid, which spares most recordings a second look. */
const SURELY_CHANNELS = 16

export type OpenedSource = { recording: OpenedFile } | { frames: Generator<ReadFrame, void> }

/** Opens a file of waveforms or of thermal frames, whichever it is. */
export async function openSource(path: string, reading: Reading): Promise<OpenedSource> {
  const recording = await onUserError(
    () => openRecording(path, reading.dateOrder),
    (error) => error,
  )
  const isRefused = recording instanceof UserError
  const mayBeFrames =
    isRefused || recording.isShortTable || recording.headings.length > SURELY_CHANNELS
  if (mayBeFrames || reading.frames?.unit) {
    const { isFrameFile, readFrames } = await import('./thermal/read-frames.ts')
    if (isFrameFile(path, reading)) return { frames: readFrames(path, reading) }
  }
  if (isRefused) throw recording
  return { recording }
}
