import { UserError } from '../../user-error.ts'
import { damaged, endsWithLineBreak, textBlocks, type File } from '../file.ts'
import { channelsOf, NAMES_KEY, statedRate, type Fields, type LvmChannel } from './header.ts'

const SEGMENT_KEY = /^(Notes|Test_\w+|UUT_.+|Channels|\*\*\*Start_Special\*\*\*)$/
/** A packet's time may come from the computer's clock, which is this much less exact. */
const CLOCK_JITTER_S = 0.02

export interface Document {
  file: File
  separator: string
  xColumns: string
}

/** Channels that were sampled together, and so form one table. */
export interface Group {
  channels: LvmChannel[]
  xColumn: number | null
  /** Whether other channels go on in rows where these have nothing. */
  isShorter: boolean
  /** The line that heads the table, by column. */
  labels: string[]
}

/**
 * A group's table, separated by tabs, with all else left empty so that lines and columns keep their
 * numbers. Later segments must carry on where the one before ended.
 */
export function* groupBlocks(document: Document, group: Group): Generator<string> {
  const { file, separator, xColumns } = document
  const columns = group.channels.map(({ column }) => column)
  let header: Fields | null = new Map()
  let segment: LvmChannel[] | undefined
  let [lineNumber, rows, isSpecial] = [0, 0, false]

  function tableLine(line: string): string {
    lineNumber++
    const cells = line.trimEnd().split(separator)
    const [key] = cells
    if (!header && SEGMENT_KEY.test(key)) header = new Map()
    if (header) return headerLine(header, key, cells)
    if (columns.every((column) => !cells[column]) && (group.isShorter || !key)) return ''
    rows++
    return group.labels.map((label, column) => (label && cells[column]) || '').join('\t')
  }

  function headerLine(fields: Fields, key: string, cells: string[]): string {
    if (key.endsWith('_Special***')) {
      isSpecial = key.includes('Start')
      if (!isSpecial && fields.size === 0) header = null
      return ''
    }
    if (isSpecial) return ''
    if (/^[-+]?\d/.test(key) && fields.has('Delta_X'))
      throw damaged(`line ${lineNumber} has no header above it`)
    if (fields.set(key, cells).size > 1000) throw damaged('a header has no end')
    if (key !== NAMES_KEY) return ''
    const before = segment
    segment = channelsOf(fields, xColumns).filter(({ column }) => columns.includes(column))
    if (before) checkContinues(before, segment, rows, lineNumber)
    header = null
    rows = 0
    return before ? '' : group.labels.join('\t')
  }

  for (const block of textBlocks(file)) {
    yield `${block.slice(0, -1).split('\n').map(tableLine).join('\n')}\n`
  }
  if (header && !isSpecial) throw damaged('it ends within a header')
  const packet = Math.max(...group.channels.map(({ packetSamples }) => packetSamples))
  if (rows % packet !== 0 && !endsWithLineBreak(file.path)) throw damaged('it ends within a row')
}

function checkContinues(before: LvmChannel[], after: LvmChannel[], rows: number, line: number) {
  const describe = (channels: LvmChannel[]) =>
    channels.map(({ name, unit, step }) => [name, unit, step]).join()
  const remedy = 'Save each recording to a file of its own.'
  if (describe(before) !== describe(after)) {
    throw new UserError(`The channels, units or rate change at line ${line}.`, remedy)
  }
  const rateHz = statedRate(before[0])
  if (!rateHz) return
  // Writers advance the clock time, the offset from it, both or neither.
  const byClock = ((after[0].time ?? 0) - (before[0].time ?? 0)) / 1000
  const byOffset = after[0].offset - before[0].offset
  const fits = (seconds: number, slack: number) =>
    Math.abs(seconds - rows / rateHz) <= slack + 0.5 / rateHz + (0.002 * rows) / rateHz
  if (byOffset ? fits(byOffset, 0) : !byClock || fits(byClock, CLOCK_JITTER_S)) return
  throw new UserError(
    `The segment at line ${line} does not start where the one before it ends.`,
    remedy,
  )
}
