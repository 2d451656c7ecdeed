import { UserError } from '../../user-error.ts'
import { textBlocks, type File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { isNumber } from '../number.ts'
import type { Heading, OpenedFile } from '../recording.ts'
import { isUnit, parseUnit } from '../units.ts'
import { timeLabel } from './labels.ts'
import { findLayout, type Layout } from './layout.ts'
import { factsOf } from './properties.ts'
import { readRows, type WantedColumn } from './rows.ts'
import { findTimeColumn, startTime, timelineOf } from './time-column.ts'

/** The table must start within these lines. */
const OPENING_LINES = 500
const COUNTER_NAME =
  /^(|#|n|i|id|no\.?|nr\.?|index|row|unnamed: 0|(sample|scan)s?[ _]?(no\.?|number|index|\(?#\)?)?)$/i

export function openText(file: File): OpenedFile {
  checkLimit(file.size, 'bytes of text')
  const [opening = ''] = textBlocks(file)
  if (opening.slice(0, 1000).includes('\0')) {
    throw new UserError(
      'The file is in no format that Millwright reads.',
      'Export the waveform as CSV (UTF-8), WAV or MAT.',
    )
  }
  const lines = opening.split('\n', OPENING_LINES)
  for (const line of lines) checkLimit(line.length, 'characters in a line')
  const layout = findLayout(lines)
  const facts = factsOf(layout.properties, layout.mark)
  const timeColumn = findTimeColumn(layout)
  const headings = headingsOf(layout, facts)
  checkIsWaveform(layout, headings, timeColumn !== null)
  return {
    format: 'Delimited text',
    time: startTime(layout, facts.date) ?? facts.time,
    rpm: facts.rpm,
    headings,
    *read(wanted) {
      const columns = wanted.map(({ source }): WantedColumn => {
        return { index: source - 1, name: layout.labels[source - 1].name, holds: 'samples' }
      })
      const blocks = file.size === file.head.length ? [opening] : textBlocks(file)
      const rows = readRows(blocks, layout, timeColumn ? [...columns, timeColumn] : columns)
      const ticks = rows.values[wanted.length] as Float64Array
      yield {
        samples: rows.values.slice(0, wanted.length) as Float32Array[],
        timeline: timeColumn && timelineOf(timeColumn, ticks, rows.lineOf),
      }
    },
  }
}

function headingsOf(layout: Layout, facts: ReturnType<typeof factsOf>): Heading[] {
  const names = layout.labels.map(({ name }) => name)
  return layout.labels.flatMap((label, index) => {
    const cells = layout.examples.map((row) => row[index] ?? '')
    const holdsSamples = cells.some(isNumber) || isUnit(label.unit ?? '')
    if (!holdsSamples || timeLabel(label) || isCounter(names, index, cells)) return []
    const isShared = names.indexOf(label.name) !== names.lastIndexOf(label.name)
    const name = label.name && !isShared ? label.name : `${label.name} column ${index + 1}`.trim()
    // A "Unit:" line cannot speak for unnamed columns, one of which may be the time.
    const statedUnit = label.unit ?? (label.name || names.length === 1 ? facts.unit : null)
    const unit = statedUnit === null ? null : parseUnit(statedUnit)
    return [{ name, source: index + 1, unit, statedUnit, rateHz: facts.rateHz }]
  })
}

function isCounter(names: string[], index: number, cells: string[]): boolean {
  if (!names.some(Boolean) || names.length < 2 || !COUNTER_NAME.test(names[index])) return false
  return cells.every((cell) => /^\d+$/.test(cell)) && Number(cells[1]) - Number(cells[0]) === 1
}

function checkIsWaveform({ labels }: Layout, headings: Heading[], isTimed: boolean): void {
  if (
    labels.some(({ name }) => /^file$/i.test(name)) &&
    !headings.some(({ unit }) => unit && unit !== 'rpm')
  ) {
    throw new UserError('This is a manifest, not a recording.', 'Import it as one (--manifest).')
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
