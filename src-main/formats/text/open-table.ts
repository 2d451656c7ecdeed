import { UserError } from '../../user-error.ts'
import { checkLimit } from '../limits.ts'
import { isNumber, readNumber } from '../number.ts'
import type { Heading, OpenedFile, Stretch } from '../recording.ts'
import { isUnit, parseUnit } from '../units.ts'
import { restoreUnits, timeLabel } from './labels.ts'
import { findLayout, type Layout, type Spelling } from './layout.ts'
import { checkSampleCount, counterCheck } from './lost-rows.ts'
import { factsOf, type Facts } from './properties.ts'
import { readRows, type WantedColumn } from './rows.ts'
import { sheetText } from './sheet-text.ts'
import { findTimeColumn, findYearLast, startTime, timelineMaker } from './time-column.ts'

/** The table must start within these lines. */
const OPENING_LINES = 500
/** Room for the smallest cameras' grids, and the lines above them. */
const SHORT_LINES = 100
const COUNTER_NAME =
  /^(|#|n|i|id|no\.?|nr\.?|index|row|unnamed: 0|(sample|scan)s?[ _]?(no\.?|number|index|\(?#\)?)?)$/i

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
}

interface Table extends OpenedFile {
  read(wanted: Heading[]): Iterable<Stretch>
}

/** A sheet, whose rows count as lines in messages. */
export function openRows(format: string, rows: string[][]): OpenedFile {
  return openTable({ format, separator: '\t', blocks: () => sheetText(rows) })
}

/** Finds the titles, header, units and time column. A heading's `source` is its column. */
export function openTable(source: TableSource): Table {
  const [opening = ''] = source.blocks()
  const lines = opening.split('\n', OPENING_LINES)
  for (const line of lines) checkLimit(line.length, 'characters in a line')
  const layout = findLayout(opening.includes('\ufffd') ? lines.map(restoreUnits) : lines, source)
  const facts = factsOf(layout.properties, layout.mark)
  const timeColumn = findTimeColumn(layout)
  const headings = headingsOf(layout, facts)
  checkIsWaveform(layout, headings, timeColumn !== null)
  const yearLast = findYearLast(lines, layout)
  const counter = timeColumn ? -1 : layout.labels.findIndex((_, index) => isCounter(layout, index))
  return {
    format: source.format,
    time: startTime(layout, facts),
    yearLast: yearLast && { ...yearLast, timeIn: (order) => startTime(layout, facts, order) },
    isShortTable: lines.length < SHORT_LINES && !timeColumn && !facts.rateHz,
    rpm: facts.rpm,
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

function isCounter({ labels, examples }: Layout, index: number): boolean {
  const isHeaded = labels.length > 1 && labels.some(({ name }) => name)
  if (!isHeaded || !COUNTER_NAME.test(labels[index].name)) return false
  const numbers = examples.map((row) => readNumber(row[index] ?? '', null))
  return numbers.every(Number.isInteger) && numbers[1] - numbers[0] === 1
}

function checkIsWaveform({ labels }: Layout, headings: Heading[], isTimed: boolean): void {
  if (
    labels.some(({ name }) => /^file$/i.test(name)) &&
    !headings.some(({ unit }) => unit && unit !== 'rpm')
  ) {
    throw new UserError(
      'This is a manifest, not a recording.',
      'Import it as a manifest (--manifest CSV).',
    )
  }
  if (
    !isTimed &&
    /^(f|freq|frequency|frequenz)([ _]hz)?$/i.test(labels[0].name) &&
    labels.length > 1
  ) {
    throw new UserError('This is a spectrum, not a waveform.', 'Export the time waveform instead.')
  }
  if (headings.length === 0) {
    throw new UserError('The file has no column of samples.', 'Export it again with its channels.')
  }
}
