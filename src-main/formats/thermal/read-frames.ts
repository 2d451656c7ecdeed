import { basename, dirname, join } from 'node:path'
import { UserError } from '../../user-error.ts'
import type { Frame, FrameReading, Reading } from '../../vocabulary.ts'
import { settleTime } from '../file-time.ts'
import { allBytes, openFile, type File } from '../file.ts'
import { readBmp } from './bmp.ts'
import { readFlirSequence } from './flir.ts'
import { isGrid, readGrid } from './grid.ts'
import { isBareStream, readIrg, readTopdon, TOPDON_HEADER } from './infiray.ts'
import { readJpeg } from './jpeg.ts'
import { EXPORT_INSTEAD, unsupported, type Shot } from './picture.ts'
import { readPng } from './png.ts'
import { readTiff } from './tiff.ts'

export interface ReadFrame {
  frame: Frame
  time: number | null
  whyUndated?: string
  format: string
}

type Reader = (file: File, reading: FrameReading) => Iterable<Shot>

export const DEFAULT_SENSOR = 'camera'
const AS_PICTURE = 'Export single frames as radiometric JPEG, as CSV, or as PNG pictures.'

/** Matched against a file's first bytes, one character each. */
const BY_CONTENT: [RegExp, Reader][] = [
  [/^\xff\xd8\xff/, (file) => [readJpeg(allBytes(file))]],
  [/^FFF\0/, readFlirSequence],
  [/^\x89PNG/, (file, reading) => [readPng(allBytes(file), reading)]],
  [/^(II\*\0|MM\0\*)/, (file, reading) => readTiff(allBytes(file), reading)],
  [/^BM.{12}[\x28\x34\x38\x6c\x7c]\0\0\0/s, (file) => [readBmp(allBytes(file))]],
  [new RegExp(`^${TOPDON_HEADER}`), (file) => readTopdon(allBytes(file))],
  [/^\xca\xac\x80\0/, (file) => [readIrg(allBytes(file))]],
  [/^(GIF8[79]a|RIFF.{4}WEBP|II\+\0|MM\0\+)/s, refuse('a GIF, WebP or BigTIFF', AS_PICTURE)],
  [/^(RIFF.{4}AVI |.{4}ftyp(?!M4A))/s, refuse('a video or HEIC picture', AS_PICTURE)],
]

/** Makers' own formats, some of which are zip archives and some of which have no fixed opening. */
const BY_NAME: [RegExp, Reader][] = [
  [/\.is[23]$/i, refuse('a Fluke camera file')],
  [/\.(bmt|vmt)$/i, refuse('a Testo camera file')],
  [/\.ravi$/i, refuse('an Optris recording')],
  [/\.irb$/i, refuse('an InfraTec camera file')],
  [/\.(hrv|hir)$/i, refuse('a Hikmicro recording')],
  [/\.(irg|irv)$/i, refuse('a file from an InfiRay model with an unknown layout')],
  [/\.(seq|csq|ats|sfmov|ptw|fcf)$/i, refuse('a camera recording with an unknown layout')],
]

function readerOf(file: File, reading: Reading): Reader | undefined {
  const opening = file.head.toString('latin1', 0, 32)
  const known =
    BY_CONTENT.find(([magic]) => magic.test(opening)) ??
    BY_NAME.find(([name]) => name.test(file.path))
  if (known) return known[1]
  if (isBareStream(file)) return () => readTopdon(allBytes(file))
  return isGrid(file, reading) ? () => [readGrid(file, reading)] : undefined
}

/** Whether to read it with `readFrames`. What cannot be opened is left to the other readers. */
export function isFrameFile(path: string, reading: Reading): boolean {
  try {
    return readerOf(openFile(path), reading) !== undefined
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}

/** One frame at a time. A time in the file's name dates only the first. */
export function* readFrames(path: string, reading: Reading): Generator<ReadFrame, void> {
  const file = openFile(path)
  const read = readerOf(file, reading)
  if (!read) throw new UserError('This is no picture or grid of temperatures.', EXPORT_INSTEAD)
  const { sensor = DEFAULT_SENSOR } = reading.frames ?? {}
  // Topdon's recorder runs the model's number into the date.
  const named = join(dirname(path), basename(path).replace(/^TC001/, ''))
  let isFirst = true
  for (const { picture, time, format } of read(file, reading.frames ?? {})) {
    const dated = isFirst ? settleTime({ time: time ?? null }, named, reading.dateOrder) : null
    yield {
      frame: { sensor, ...picture },
      time: dated?.time ?? time ?? null,
      whyUndated: dated?.whyUndated,
      format,
    }
    isFirst = false
  }
}

function refuse(what: string, remedy?: string): () => never {
  return () => {
    throw unsupported(what, remedy)
  }
}
