import type { DateOrder } from '../../vocabulary.ts'
import { quote } from '../number.ts'
import type { Heading, Origin, ScaledHeading } from '../recording.ts'
import { splitScaledLabel } from '../scaling.ts'
import { timeLabel } from '../text/labels.ts'
import { isCounter, originAbove } from '../text/layout.ts'
import type { TableSource } from '../text/open-table.ts'
import { isUnit, parseUnit } from '../units.ts'
import { isReading } from './cells.ts'
import { findLogLayout } from './layout.ts'
import { readLogRows, type LogRows } from './rows.ts'
import { isSlowWaveform, type StatedRate } from './slow-waveform.ts'

/** A dated table whose rows are a second or more apart. Each row holds overall values. */
export interface OpenedLog {
  format: string
  /** From the lines above the table. */
  rpm: number | null
  origin: Origin
  headings: ScaledHeading[]
  /** Which of these a column states, row by row. */
  keys: Record<'asset' | 'sensor' | 'unit', boolean>
  read(wanted: Heading[], order?: DateOrder): LogRows
}

/** Null for a table that is no log. `lines` are its first. */
export function openLog(source: TableSource, lines: string[], rate: StatedRate): OpenedLog | null {
  const layout = findLogLayout(lines, source.separator)
  if (!layout) return null
  const { labels, examples, facts, keys, timeColumns } = layout
  const taken = [...timeColumns, ...Object.values(keys)]
  const headings = labels.flatMap((label, index): ScaledHeading[] => {
    const { name, unit, scaling } = splitScaledLabel(label)
    const holdsValues = isUnit(unit ?? '') || examples.some((row) => isReading(row[index]))
    if (!holdsValues || taken.includes(index) || timeLabel(label) || isCounter(layout, index))
      return []
    const forAll = splitScaledLabel({ name: '', unit: facts.unit })
    const statedUnit = unit ?? forAll.unit
    return [
      {
        name: name || `column ${index + 1}`,
        source: index + 1,
        unit: statedUnit === null ? null : parseUnit(statedUnit),
        statedUnit,
        rateHz: null,
        scaling: scaling ?? forAll.scaling ?? facts.scaling,
      },
    ]
  })
  if (headings.length === 0 || isSlowWaveform(layout, headings, rate)) return null
  // Such a column may be what tells one measuring point's rows from another's.
  const textNotes = labels
    .filter((_, index) => {
      const isRead = taken.includes(index) || headings.some(({ source }) => source === index + 1)
      const cells = examples.map((row) => row[index] ?? '')
      const isWordy = cells.every((cell) => /\p{L}/u.test(cell)) && new Set(cells).size > 1
      return keys.sensor < 0 && !isRead && isWordy
    })
    .map(
      ({ name }) =>
        `The text in ${quote(name)} was passed over. If it names each row's measuring point, head it "sensor" and import the log afresh.`,
    )
  return {
    format: source.format,
    rpm: facts.rpm,
    origin: originAbove(lines, layout),
    headings,
    keys: { asset: keys.asset >= 0, sensor: keys.sensor >= 0, unit: keys.unit >= 0 },
    read(wanted, order) {
      const columns = wanted.map(({ source }) => source - 1)
      const rows = readLogRows(source.blocks, layout, columns, order)
      source.checkEnd?.('log')
      return { ...rows, notes: [...rows.notes, ...textNotes, ...facts.notes] }
    },
  }
}
