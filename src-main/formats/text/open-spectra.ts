import { UserError } from '../../user-error.ts'
import { checkLimit } from '../limits.ts'
import { isNumber, quote, readNumber } from '../number.ts'
import type { ScaledHeading } from '../recording.ts'
import { splitScaledLabel } from '../scaling.ts'
import type { OpenedSpectra } from '../spectrum.ts'
import { join } from '../stretches.ts'
import { isUnit, parseUnit } from '../units.ts'
import type { Label } from './labels.ts'
import { originAbove, type Layout } from './layout.ts'
import type { TableSource } from './open-table.ts'
import { factsOf, statedTime } from './properties.ts'
import { readRows, type Rows, type WantedColumn } from './rows.ts'
import { findYearLast } from './time-column.ts'

const FREQUENCY_NAME = /^(f|fr[eé][qck]\p{L}*\.?|orders?)([ _](?<unit>\S+))?$/iu
const HERTZ: Record<string, number | undefined> = { hz: 1, khz: 1000, cpm: 1 / 60 }
/** Of a step. Rounded frequencies stray less, and those beside a missing line more. */
const MOST_STRAY = 0.3
const FEWEST_LINES = 2

const isLineNumber = ({ name, unit }: Label) =>
  !unit && /^(|#|line|bin|index|n[or]\.?)$/i.test(name)

const unitOf = ({ name, unit }: Label) => unit ?? FREQUENCY_NAME.exec(name)?.groups?.unit ?? name

/** The column of a spectrum's frequencies, or -1. */
export function findFrequencyColumn({ labels, examples, mark }: Layout): number {
  if (labels.length < 2) return -1
  const first = isLineNumber(labels[0]) && labels.length > 2 ? 1 : 0
  // A drive's frequency beside a waveform does not climb from row to row.
  const climbs = (index: number) =>
    examples
      .slice(0, 4)
      .map((row) => readNumber(row[index] ?? '', mark))
      .every((value, at, values) => at === 0 || value > values[at - 1])
  return labels.findIndex((label, index) => {
    const isNamed = FREQUENCY_NAME.test(label.name)
    const isInHertz = Object.hasOwn(HERTZ, unitOf(label).toLowerCase())
    return index === first
      ? isNamed || (isInHertz && climbs(index))
      : isNamed && isInHertz && climbs(index)
  })
}

/** The size of the unit that a column of frequencies is in. */
export function hertzOfAxis(name: string, unit: string): number {
  const hertz = HERTZ[unit.toLowerCase()]
  if (typeof hertz === 'number') return hertz
  throw new UserError(
    `This is a spectrum, but its column ${quote(name)} is not in Hz, kHz or CPM.`,
    'Export it against frequency, with a header such as "Frequency (Hz)".',
  )
}

export function openSpectra(source: TableSource, lines: string[], layout: Layout): OpenedSpectra {
  const axis = findFrequencyColumn(layout)
  const { labels, examples } = layout
  const hertz = hertzOfAxis(labels[axis].name, unitOf(labels[axis]))
  const facts = factsOf(layout.properties, layout.mark)
  const forAll = splitScaledLabel({ name: '', unit: facts.unit })
  const own = labels.map(splitScaledLabel)
  const headings = own.flatMap(({ name, unit, scaling }, index): ScaledHeading[] => {
    const holdsLines = isUnit(unit ?? '') || examples.some((row) => isNumber(row[index] ?? ''))
    const isAxis =
      index === axis || FREQUENCY_NAME.test(name) || (index < axis && isLineNumber(labels[index]))
    if (isAxis || !holdsLines) return []
    const isShared = own.some((other, at) => at !== index && other.name === name)
    const statedUnit = unit ?? forAll.unit
    return [
      {
        name: name && !isShared ? name : `${name} column ${index + 1}`.trim(),
        source: index + 1,
        unit: statedUnit === null ? null : parseUnit(statedUnit),
        statedUnit,
        rateHz: null,
        scaling: scaling ?? forAll.scaling ?? facts.scaling,
      },
    ]
  })
  checkOneAxis(layout, axis)
  const yearLast = findYearLast(lines, layout)
  return {
    format: source.format,
    origin: originAbove(lines, layout),
    time: statedTime(facts),
    yearLast: yearLast && { ...yearLast, timeIn: (order) => statedTime(facts, order) },
    statedDate: facts.statedDate,
    rpm: facts.rpm,
    notes: facts.notes,
    window: facts.window,
    headings,
    read(wanted) {
      const columns: WantedColumn[] = [
        { index: axis, name: labels[axis].name, holds: 'times' },
        ...wanted.map(({ source, name }) => ({
          index: source - 1,
          name,
          holds: 'samples' as const,
        })),
      ]
      const blocks: Rows['values'][] = []
      let count = 0
      for (const { values } of readRows(source.blocks(), layout, columns)) {
        checkLimit((count += values[0].length * wanted.length), 'lines of spectra')
        blocks.push(values)
      }
      source.checkEnd?.('record')
      const parts = (slot: number) => blocks.map((values) => values[slot])
      const frequencies = join(parts(0) as Float64Array[], Float64Array)
      const amplitudes = wanted.map((_, at) => join(parts(at + 1) as Float32Array[], Float32Array))
      if (frequencies[0] > frequencies.at(-1)!) {
        for (const values of [frequencies, ...amplitudes]) values.reverse()
      }
      return {
        firstHz: hertz * frequencies[0],
        stepHz: hertz * evenStep(frequencies),
        lines: amplitudes,
      }
    },
  }
}

/** Some instruments fold a spectrum into several pairs of columns. */
function checkOneAxis({ labels, examples }: Layout, axis: number): void {
  const other = labels.findIndex(
    (label, at) =>
      label.name === labels[axis].name &&
      label.unit === labels[axis].unit &&
      examples.some((row) => row[at] !== row[axis]),
  )
  if (other < 0) return
  throw new UserError(
    `This is a spectrum, but columns ${axis + 1} and ${other + 1} give different frequencies for the same row.`,
    'Export it with one column of frequencies.',
  )
}

export function evenStep(frequencies: Float64Array): number {
  const [first] = frequencies
  const step = (frequencies.at(-1)! - first) / (frequencies.length - 1)
  const strayOf = (at: number) => Math.abs(frequencies[at] - first - at * step)
  const isEven = frequencies.every((_, at) => strayOf(at) <= MOST_STRAY * step)
  if (frequencies.length >= FEWEST_LINES && first >= 0 && step > 0 && isEven) return step
  const jumpOf = (at: number) => Math.abs(frequencies[at] - frequencies[at - 1] - step)
  let worst = 1
  for (let at = 2; at < frequencies.length; at++) if (jumpOf(at) > jumpOf(worst)) worst = at
  throw new UserError(
    frequencies.length < FEWEST_LINES
      ? 'The spectrum has only one line.'
      : `The spectrum's frequencies do not rise evenly from zero or above: ${frequencies[worst - 1]} is followed by ${frequencies[worst]}.`,
    'Export every line of the spectrum, and not its peaks or bands.',
  )
}
