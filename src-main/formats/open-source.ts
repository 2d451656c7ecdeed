import { onUserError, UserError } from '../user-error.ts'
import type { Reading } from '../vocabulary.ts'
import type { StatedRate } from './log/slow-waveform.ts'
import { openNumbers } from './read-recording.ts'
import type { Opened, OpenedFile } from './recording.ts'
import type { ReadFrame } from './thermal/read-frames.ts'

/** A long table this narrow is no camera's grid, which spares most recordings a second look. */
const SURELY_CHANNELS = 16

export type OpenedSource = Opened | { frames: Generator<ReadFrame, void> }

/** Opens a file of waveforms, overall values, spectra or thermal frames, whichever it is. */
export async function openSource(
  path: string,
  reading: Reading & StatedRate,
): Promise<OpenedSource> {
  const opened = await onUserError(
    () => openNumbers(path, reading.dateOrder, reading),
    (error) => error,
  )
  const isRefused = opened instanceof UserError
  if (isRefused || ('recording' in opened && mayBeGrid(opened.recording, reading))) {
    const { isFrameFile, readFrames } = await import('./thermal/read-frames.ts')
    if (isFrameFile(path, reading)) return { frames: readFrames(path, reading) }
  }
  if (isRefused) throw opened
  return opened
}

const mayBeGrid = ({ isShortTable, headings }: OpenedFile, { frames }: Reading) =>
  isShortTable || headings.length > SURELY_CHANNELS || frames?.unit
