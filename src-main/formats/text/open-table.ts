import { UserError } from '../../user-error.ts'
import { checkLimit } from '../limits.ts'
import { openLog } from '../log/open-log.ts'
import type { StatedRate } from '../log/slow-waveform.ts'
import { isNumber } from '../number.ts'
import type { Heading, Opened, OpenedFile, Stretch } from '../recording.ts'
import { isUnit, parseUnit } from '../units.ts'
import { isPlaceholder, isValue, joinBrokenCells } from './cells.ts'
import { checkNoDayCounts } from './day-counts.ts'
import { timeLabel } from './labels.ts'
import { findLayout, isCounter, originAbove, type Layout, type Spelling } from './layout.ts'
import { checkSampleCount, counterCheck, type TableKind } from './lost-rows.ts'
import { findFrequencyColumn, openSpectra } from './open-spectra.ts'
import { factsOf, type Facts } from './properties.ts'
import { readRows, type WantedColumn } from './rows.ts'
import { sheetText } from './sheet-text.ts'
import { findTimeColumn, findYearLast, startTime, timelineMaker } from './time-column.ts'

/** The table must start within these lines. */
const OPENING_LINES = 500
/** Room for the smallest cameras' grids, and the lines above them. */
const SHORT_LINES = 100
const CHANNEL_NAME = /^(ch(an(nel)?)?|axis|sensor|point|tag)([ _]?(id|no\.?|number))?$/i

/** A table as text. What the source knows of its separator and decimal mark is not worked out. */
export interface TableSource extends Spelling {
  format: string
  /**
   * From the start at every call: blocks of about a megabyte, of whole lines that each end in "\n".
   * Messages count these lines, so give an empty one for each line that is not the table's.
   */
  blocks(): Iterable<string>
  /** About how many characters there are, to show progress by. */
  length?: number
  /** Refuses a source that was cut off, once it has been read. */
  checkEnd?(kind: TableKind): void
}

interface Table extends OpenedFile {
  read(wanted: Heading[]): Iterable<Stretch>
}

/** A sheet, whose rows count as lines in messages. */
export function openRows(format: string, rows: string[][], rate: StatedRate): Opened {
  return openAnyTable({ format, separator: '\t', blocks: () => sheetText(rows) }, rate)
}

/** A log if its rows are dated and far apart, a spectrum if they go by frequency, else waveforms. */
export function openAnyTable(source: TableSource, rate: StatedRate): Opened {
  const lines = openingLines(source)
  const log = openLog(source, lines, rate)
  if (log) return { log }
  const layout = findLayout(lines, source)
  return !findTimeColumn(layout) && findFrequencyColumn(layout) >= 0
    ? { spectra: openSpectra(source, lines, layout) }
    : { recording: openWaveforms(source, lines, layout) }
}

/** For a format whose tables hold waveforms. */
export function openTable(source: TableSource): Table {
  const lines = openingLines(source)
  return openWaveforms(source, lines, findLayout(lines, source))
}

function openingLines(source: TableSource): string[] {
  const [opening = ''] = source.blocks()
  const lines = opening.split('\n', OPENING_LINES)
  for (const line of lines) checkLimit(line.length, 'characters in a line')
  return joinBrokenCells(lines.join('\n')).split('\n')
}

/** Finds the units and the time column. A heading's `source` is its column. */
function openWaveforms(source: TableSource, lines: string[], layout: Layout): Table {
  checkNoDayCounts(layout)
  const facts = factsOf(layout.properties, layout.mark)
  const timeColumn = findTimeColumn(layout)
  const headings = headingsOf(layout, facts)
  checkIsWaveform(layout, headings)
  if (timeColumn) checkNotInterleaved(layout, timeColumn.index)
  const yearLast = findYearLast(lines, layout)
  const counter = timeColumn ? -1 : layout.labels.findIndex((_, index) => isCounter(layout, index))
  return {
    format: source.format,
    origin: originAbove(lines, layout),
    time: startTime(layout, facts),
    yearLast: yearLast && { ...yearLast, timeIn: (order) => startTime(layout, facts, order) },
    isShortTable: lines.length < SHORT_LINES && !timeColumn && !facts.rateHz,
    statedDate: facts.statedDate,
    rpm: facts.rpm,
    rateDoubt: facts.rateDoubt,
    notes: facts.notes,
    headings,
    *read(wanted) {
      const columns = wanted.map(({ source }): WantedColumn => {
        return { index: source - 1, name: layout.labels[source - 1].name, holds: 'samples' }
      })
      const timelineOf = timeColumn && timelineMaker(timeColumn)
      if (timeColumn) columns.push(timeColumn)
      if (counter >= 0)
        columns.push({ index: counter, name: layout.labels[counter].name, holds: 'times' })
      const checkCounter = counterCheck()
      let rows = 0
      for (const { values, lineOf, bytesRead } of readRows(source.blocks(), layout, columns)) {
        if (counter >= 0) checkCounter(values.at(-1) as Float64Array, lineOf)
        rows += values[0]?.length ?? Infinity
        yield {
          samples: values.slice(0, wanted.length) as Float32Array[],
          timeline: timelineOf && timelineOf(values[wanted.length] as Float64Array, lineOf),
          share: source.length && Math.min(1, bytesRead / source.length),
        }
      }
      checkSampleCount(facts.count, rows, headings.length)
      source.checkEnd?.('record')
    },
  }
}

function headingsOf(layout: Layout, facts: Facts): Heading[] {
  const names = layout.labels.map(({ name }) => name)
  return layout.labels.flatMap((label, index) => {
    const cells = layout.examples.map((row) => row[index] ?? '')
    const holdsSamples = cells.some(isNumber) || isUnit(label.unit ?? '')
    if (!holdsSamples || timeLabel(label) || isCounter(layout, index)) return []
    const isShared = names.indexOf(label.name) !== names.lastIndexOf(label.name)
    const name = label.name && !isShared ? label.name : `${label.name} column ${index + 1}`.trim()
    // A "Unit:" line cannot speak for unnamed columns, one of which may be the time.
    const statedUnit = label.unit ?? (label.name || names.length === 1 ? facts.unit : null)
    const unit = statedUnit === null ? null : parseUnit(statedUnit)
    return [{ name, source: index + 1, unit, statedUnit, rateHz: facts.rateHz }]
  })
}

/** Rows that share a time are a packet of samples, unless each names another channel. */
function checkNotInterleaved({ labels, examples: [first, second] }: Layout, time: number): void {
  if (first[time] !== second?.[time]) return
  const naming = labels.findIndex(
    ({ name }, at) => first[at] !== second[at] && (CHANNEL_NAME.test(name) || isWord(first[at])),
  )
  if (naming < 0) return
  throw new UserError(
    `The rows take turns between the channels that column ${naming + 1} names.`,
    'Export the waveforms with a column for each channel.',
  )
}

const isWord = (cell = '') => /\p{L}/u.test(cell) && !isValue(cell) && !isPlaceholder(cell)

function checkIsWaveform({ labels }: Layout, headings: Heading[]): void {
  if (
    labels.some(({ name }) => /^file$/i.test(name)) &&
    !headings.some(({ unit }) => unit && unit !== 'rpm')
  ) {
    throw new UserError(
      'This is a manifest, not a recording.',
      'Import it as a manifest (--manifest CSV).',
    )
  }
  if (headings.length === 0) {
    throw new UserError('The file has no column of samples.', 'Export it again with its channels.')
  }
}
