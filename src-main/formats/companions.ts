import { readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ListedFile } from './list-files.ts'
import { believableTime } from './time.ts'

const PICTURE = /\.(jpe?g|png|tiff?|bmp|seq|fff|irg)$/i
const DOCUMENT =
  /\.(md|pdf|docx?|odt|rtf|html?|json|xml|ya?ml|names|cache)$|[/\\](readme|licen[cs]e)$/i
const PHYPHOX_NOTES = /[/\\]meta[/\\](time|device)\.csv$/
/** Boxes and notes are shorter than this. */
const MOST_NOTE_BYTES = 100_000
/** A class, then a box or an outline in shares of the picture's size. */
const YOLO_LINE = /^\d+(\s+(0(\.\d+)?|1(\.0+)?|[\d.]+e-\d+)){4,}$/i

export const isNamedManifest = (path: string) => /manifest[^/\\]*\.(csv|tsv|txt|xlsx)$/i.test(path)

export const isPicture = ({ path }: ListedFile) => PICTURE.test(path)

/** Tells of each file why it only accompanies the others. Null means that it is to be read. */
export function companionsAmong(files: ListedFile[]): (file: ListedFile) => string | null {
  const hasPictures = files.some(isPicture)
  return ({ path }) => (files.length === 1 ? null : whyCompanion(path, hasPictures))
}

/** Documents and notes are expected beside pictures, and in a whole plant's folder. */
export function whyCompanion(path: string, mayBeNotes: boolean): string | null {
  if (/\.tdms_index$/i.test(path)) return 'The index of a TDMS file.'
  if (PHYPHOX_NOTES.test(path)) return 'The notes of a phyphox export.'
  if (!mayBeNotes) return null
  if (DOCUMENT.test(path)) return 'A document beside the pictures.'
  const lines = /\.txt$/i.test(path) ? shortText(path)?.split(/[\r\n]/) : undefined
  const filled = lines?.map((line) => line.trim()).filter(Boolean)
  if (filled?.every((line) => YOLO_LINE.test(line))) return 'The boxes of a picture.'
  const wordy = filled?.filter((line) => /\p{L}{3}/u.test(line))
  return filled && 2 * wordy!.length > filled.length ? 'Notes beside the pictures.' : null
}

/** When each file's recording began, if phyphox's notes beside it say. */
export function notedTimes(files: ListedFile[]): (file: ListedFile) => number | null {
  const noted = new Set(files.map(({ path }) => path).filter((path) => PHYPHOX_NOTES.test(path)))
  return ({ path }) => {
    const notes = noted.size > 0 ? join(dirname(path), 'meta', 'time.csv') : ''
    const start = noted.has(notes) && /^"START".*"(.+)"\s*$/m.exec(shortText(notes) ?? '')
    return start ? believableTime(start[1]) : null
  }
}

/** Null for a long file, and for one that cannot be read, so that reading it in earnest says why. */
function shortText(path: string): string | null {
  try {
    return statSync(path).size < MOST_NOTE_BYTES ? readFileSync(path, 'utf8') : null
  } catch {
    return null
  }
}
