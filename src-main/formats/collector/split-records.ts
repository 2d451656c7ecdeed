import { readBytes, sizeOf, textBlocks, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { splitCells, type Separator } from '../text/cells.ts'

/** The first record's heading of columns stands within these bytes. */
const OPENING_LENGTH = 4096

/** What one pair of columns is headed, such as "Time (mS) Amplitude". */
const PAIR =
  /(time|freq(?:uency|\.)?|orders?) *(?:[([] *([^()[\]]{1,12}?) *[)\]])?[\s,;"]+amp(?:l(?:itude|\.)?)?(?: *[([] *([^()[\]]{1,20}?) *[)\]])?[\s,;"]*/giy
const SIGNATURE = /^\W*((waveform|spectrum|spectral) amplitudes\W*$|meas\.? ?point\W*:)/im
const ROW = /^[\s,;"]*[-+−]?[.,]?\d/
/** Empty, or drawn under a title or a heading. */
const RULE = /^[\s,;"'*=_-]*$/

export interface Columns {
  axis: 'time' | 'frequency'
  axisUnit: string
  amplitudeUnit: string | null
  pairs: number
  separator: Separator
}

/** Rows under one heading of columns. A long record is printed on several. */
export interface Page {
  /** Places in the file's lines, from 0. */
  rows: number[]
}

export interface RawRecord {
  /** The lines of words above its columns. */
  header: string[]
  columns: Columns | null
  pages: Page[]
  firstLine: number
}

/** By its words, or by its folded columns. It reads little, since every file of an import is asked. */
export function isCollectorFile(path: string): boolean {
  const opening = readBytes(path, 0, Math.min(sizeOf(path), OPENING_LENGTH))
  // The words that tell are ASCII, in whatever encoding.
  const text = opening
    .toString('latin1')
    .replaceAll('\xa0', ' ')
    .replace(/[^\t-~]/g, '')
  if (!/amp/i.test(text)) return false
  const lines = text.split(/\r\n?|\n/)
  const at = lines.findIndex((line) => columnsOf(line))
  if (at < 0) return false
  if (SIGNATURE.test(text)) return true
  // Channels that stand side by side, each with its times, all start at the same one.
  const { pairs, separator } = columnsOf(lines[at])!
  const cells = splitCells(lines.slice(at).find((line) => ROW.test(line)) ?? '', separator)
  return pairs > 1 && cells.length > 2 && cells[0] !== cells[2]
}

/** An import opens a file once for each of its records. */
let lastFile: { key: string; lines: string[]; records: RawRecord[] } | undefined

export function splitIntoRecords(file: File, modifiedMs: number) {
  const key = `${file.path} ${file.size} ${modifiedMs}`
  if (lastFile?.key !== key) {
    checkLimit(file.size, "bytes of a collector's export")
    const lines = [...textBlocks(file)].flatMap((block) =>
      block.slice(0, -1).replaceAll('\u00a0', ' ').split('\n'),
    )
    lastFile = { key, lines, records: recordsIn(lines) }
  }
  return lastFile
}

/** A line that is no row, among rows, is kept as one, so that reading the record names it. */
function recordsIn(lines: string[]): RawRecord[] {
  const records: RawRecord[] = []
  for (const [index, line] of lines.entries()) {
    if (RULE.test(line)) continue
    const last = records.at(-1)
    const page = last?.pages.at(-1)
    const columns = ROW.test(line) ? null : columnsOf(line)
    const startsRecord = SIGNATURE.test(line) || /^\W*\p{L}[\p{L} ./]*[:=]/u.test(line)
    if (page && !columns && (ROW.test(line) || !startsRecord)) {
      page.rows.push(index)
      continue
    }
    const isNew = !last || (page && !columns)
    if (isNew) records.push({ header: [], columns: null, pages: [], firstLine: index + 1 })
    const record = records.at(-1)!
    if (columns) Object.assign(record, { columns, pages: [...record.pages, { rows: [] }] })
    else record.header.push(line)
  }
  // Words below the last table, such as when it was printed, are no record.
  return records.filter(({ columns, header }) => columns || SIGNATURE.test(header.join('\n')))
}

function columnsOf(line: string): Columns | null {
  const text = line.slice(0, 2000).replace(/^[\s"]+/, '')
  const pairs = [...text.matchAll(PAIR)]
  const isWhole = pairs.reduce((length, [pair]) => length + pair.length, 0) === text.length
  if (pairs.length === 0 || !isWhole) return null
  const [, axis, axisUnit, amplitudeUnit] = pairs[0]
  const isAlike = (pair: string[]) => pair.slice(1).join() === pairs[0].slice(1).join()
  if (!pairs.every(isAlike)) return null
  return {
    axis: /^time$/i.test(axis) ? 'time' : 'frequency',
    axisUnit: axisUnit ?? axis,
    amplitudeUnit: amplitudeUnit ?? null,
    pairs: pairs.length,
    separator: (/[;,]/.exec(text)?.[0] as Separator | undefined) ?? ' ',
  }
}
