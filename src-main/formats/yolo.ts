import { existsSync, statSync } from 'node:fs'
import { format, parse, sep } from 'node:path'
import { areaOf, boxAround, clipBox, type Size } from '../learning/detector/boxes.ts'
import { UserError } from '../user-error.ts'
import type { Box } from '../vocabulary.ts'
import { openFile, textBlocks } from './file.ts'
import { quote, readNumber } from './number.ts'

/** Far more than a picture's boxes take. */
const MOST_BYTES = 100_000

/** Tools round, and may let a box reach a little past the edge. */
const ROUNDING = 0.01

const LAYOUT =
  'Give each box one line: a class, then its centre’s x and y, its width and its height, as shares of the picture.'

/** A picture's boxes lie beside it, or in a `labels` folder that mirrors an `images` one. */
export function findBoxFile(picturePath: string): string | undefined {
  const { dir, name } = parse(picturePath)
  const folders = dir.split(sep)
  const images = folders.lastIndexOf('images')
  const mirrored = images < 0 ? [] : [folders.with(images, 'labels').join(sep)]
  return [dir, ...mirrored]
    .flatMap((folder) => ['.txt', '.TXT'].map((ext) => format({ dir: folder, name, ext })))
    .find(existsSync)
}

/** In pixels of `picture`. The classes are merged. */
export function readBoxFile(path: string, picture: Size): Box[] {
  if (statSync(path).size === 0) return []
  const file = openFile(path)
  if (file.size > MOST_BYTES) throw new UserError('It is too long for a list of boxes.', LAYOUT)
  const lines = [...textBlocks(file)].join('').split(/\r\n|[\r\n]/)
  return lines.flatMap((line, index) =>
    line.trim() === '' ? [] : [parseBox(line, index + 1, picture)],
  )
}

function parseBox(line: string, number: number, picture: Size): Box {
  const [kind, ...cells] = line.trim().split(/\s+/)
  const shares = cells.map((cell) => readNumber(cell, '.'))
  const isShare = (share: number) => share >= -ROUNDING && share <= 1 + ROUNDING
  if (!Number.isInteger(Number(kind)) || shares.length !== 4 || !shares.every(isShare)) {
    throw new UserError(`Line ${number}, ${quote(line)}, is not a YOLO box.`, LAYOUT)
  }
  const [x, y, width, height] = shares
  const whole = boxAround(
    x * picture.width,
    y * picture.height,
    width * picture.width,
    height * picture.height,
  )
  const box = clipBox(whole, picture)
  if (areaOf(box) > 0) return box
  throw new UserError(`The box on line ${number} is empty.`, 'Remove that line, or draw it again.')
}
