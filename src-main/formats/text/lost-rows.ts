import { UserError } from '../../user-error.ts'
import { readBytes, type File } from '../file.ts'
import { quote } from '../number.ts'

/**
 * A number that is shorter than those of so many rows is doubted. A monthly log has few rows, and
 * its last decides the verdict.
 */
const FEWEST_ROWS = { record: 20, log: 3 }

export type TableKind = keyof typeof FEWEST_ROWS

const TAIL_BYTES = 1 << 16

/** Follows a column that numbers the samples. It may start again, as a device's counter does. */
export function counterCheck() {
  let latest = Infinity
  return (numbers: Float64Array, lineOf: (row: number) => number): void => {
    numbers.forEach((number, row) => {
      if (number > latest + 1) {
        throw new UserError(
          `The sample numbers have a gap at line ${lineOf(row)}, from ${latest} to ${number}.`,
          'Export a stretch without it: missing samples are never filled in.',
        )
      }
      latest = number
    })
  }
}

/** The claim may be of each channel's samples, or of all of them. */
export function checkSampleCount(claimed: number, rows: number, channels: number): void {
  if (rows >= claimed || rows * channels === claimed) return
  throw new UserError(
    `The file is cut off: its "Sample Count" line claims ${claimed} samples, but it holds ${rows}.`,
    'Export or copy it again. If you shortened it yourself, remove that line.',
  )
}

/** "1.2345e-02" that was cut to "1.23" is still a number, and a hundred times too large. */
export function checkLastNumber({ path, size, head }: File, kind: TableKind): void {
  const length = Math.min(size, TAIL_BYTES)
  const bytes =
    size === head.length ? head.subarray(-length) : readBytes(path, size - length, length)
  if (!/[\d.,]\0?$/.test(bytes.toString('latin1', Math.max(0, length - 2)))) return
  const lines = bytes
    .toString('latin1')
    .replaceAll('\0', '')
    .split(/[\r\n]+/)
  const last = lines.pop()!
  // The first line may be only part of one.
  const above = lines.slice(1).filter((line) => /^\W*\d/.test(line))
  const isShortest = above.every((line) => endingOf(line).length > endingOf(last).length)
  if (above.length < FEWEST_ROWS[kind] || !isShortest) return
  throw new UserError(
    `The file is cut off: its last line, ${quote(last)}, ends in the middle of a number.`,
    'Export or copy it again. If that line is whole, end it with a line break.',
  )
}

/** A line's last number from its decimal mark on, such as ".2345e02". */
function endingOf(line: string): string {
  const pointed = /[;\t]/.test(line) ? line.replaceAll(',', '.') : line
  const [ending = ''] = /\.\d*(e[+-]?\d*)?$/i.exec(pointed.slice(-40)) ?? []
  return ending.replace(/[+-]/, '')
}
