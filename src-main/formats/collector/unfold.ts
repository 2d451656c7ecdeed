import { UserError } from '../../user-error.ts'
import { damaged } from '../file.ts'
import { provenMark, quote, readNumber } from '../number.ts'
import { filledWidth, splitCells } from '../text/cells.ts'
import type { RawRecord } from './split-records.ts'

/** To fit its column, a small number drops the letter of its exponent: 9.1-5 is 9.1e-5. */
const withExponent = (cell: string) => cell.replace(/(?<=[\d.,])(?=[-+]\d\d?$)/, 'e')

/** A record's pairs of columns as one: the times or frequencies, the amplitudes, and their lines. */
export function unfold(lines: string[], { columns, pages, firstLine }: RawRecord) {
  const tables = pages.map(({ rows }) =>
    rows.map((index) => {
      const cells = splitCells(lines[index], columns!.separator)
      return { line: index + 1, cells: cells.slice(0, filledWidth(cells)).map(withExponent) }
    }),
  )
  const rows = tables.flat()
  if (rows.length === 0) throw damaged(`the record at line ${firstLine} has no rows`)
  const mark = provenMark(rows.slice(0, 50).flatMap(({ cells }) => cells)) ?? '.'

  function pairsOf({ line, cells }: (typeof rows)[number]) {
    const numbers = cells.map((cell) => readNumber(cell.replace(/,$/, ''), mark))
    const bad = numbers.findIndex(Number.isNaN)
    if (bad >= 0 || cells.length % 2 === 1 || cells.length > 2 * columns!.pairs) {
      throw new UserError(
        bad >= 0
          ? `Line ${line} has ${quote(cells[bad])}, which is not a number.`
          : `Line ${line} has ${cells.length} numbers, which do not fill pairs of its ${2 * columns!.pairs} columns.`,
        'Export the record again: missing samples are never filled in.',
      )
    }
    return Array.from({ length: cells.length / 2 }, (_, pair) => ({
      line,
      pair,
      tick: numbers[2 * pair],
      amplitude: numbers[2 * pair + 1],
    }))
  }

  const samples = tables.flatMap((table) => {
    const page = table.map(pairsOf)
    const runsAcross = page.length > 1 && page[0].length > 1 && page[0][1].tick < page[1][0].tick
    return runsAcross ? page.flat() : page.flat().sort((a, b) => a.pair - b.pair)
  })
  return {
    ticks: Float64Array.from(samples, ({ tick }) => tick),
    amplitudes: Float32Array.from(samples, ({ amplitude }) => amplitude),
    placeOf: (index: number) =>
      `line ${samples[index].line}, column ${2 * samples[index].pair + 1}`,
  }
}
