import { UserError } from '../../user-error.ts'
import { isUnit } from '../units.ts'
import { isValue, splitCells, type Separator } from './cells.ts'
import { splitLabel } from './labels.ts'

/** Enough rows to outvote a damaged one or a footer. */
const PROBE_COUNT = 5
/** A single column is split by something that it does not hold. */
const ONE_COLUMN = '\t'
const ONE_COMMA = /^\s*[+-]?\d+,\d+(e[+-]?\d+)?\s*$/i

/** Judges by the last lines that hold values, since titles stand at the top. */
export function findSeparator(
  lines: string[],
  known?: Separator,
): { separator: Separator; probes: string[] } {
  const votes: { line: string; separator: Separator }[] = []
  for (let index = lines.length - 1; index >= 0 && votes.length < PROBE_COUNT; index--) {
    const separator = known
      ? splitCells(lines[index], known).some(isValue) && known
      : separatorOf(lines[index])
    if (separator) votes.push({ line: lines[index], separator })
  }
  if (votes.length === 0) {
    throw new UserError(
      'The file holds no rows of numbers.',
      'Export the waveform as CSV with a column for each channel, or as WAV or MAT.',
    )
  }
  const groups = [...Map.groupBy(votes, (vote) => vote.separator).values()]
  const [winners] = groups.sort((a, b) => b.length - a.length)
  const probes = winners.map(({ line }) => line)
  const isOneColumn =
    !known && probes.some((line) => ONE_COMMA.test(line)) && hasDecimalCommas(lines, probes)
  return { separator: isOneColumn ? ONE_COLUMN : winners[0].separator, probes }
}

function separatorOf(line: string): Separator | null {
  if (!/\d/.test(line)) return null
  const shareOfValues = (separator: Separator) => {
    const cells = splitCells(line, separator)
    const filled = cells.filter(Boolean)
    return cells.length > 1 && filled.length > 0 ? filled.filter(isValue).length / filled.length : 0
  }
  // Tabs and semicolons never stand inside a number; commas and spaces can.
  if (shareOfValues(';') > 0) return ';'
  const [tabs, commas] = [shareOfValues('\t'), shareOfValues(',')]
  if (tabs === 1 || (tabs > 0 && !/,\t/.test(line))) return '\t'
  if (commas === 1) return ','
  const spaces = shareOfValues(' ')
  if (spaces > commas && spaces >= 0.5 && !/, |,$|[a-z"],|,[a-z"-]/i.test(line)) return ' '
  if (commas > 0) return ','
  return isValue(splitCells(line, ONE_COLUMN)[0]) ? ONE_COLUMN : null
}

/** Tells one column of "0,052" from two columns of whole numbers. */
function hasDecimalCommas(lines: string[], probes: string[]): boolean {
  if (!probes.every((line) => ONE_COMMA.test(line) || !line.includes(','))) return false
  const rows = lines.filter((line) => ONE_COMMA.test(line))
  const above = lines.slice(0, lines.indexOf(rows[0])).findLast((line) => /\p{L}/u.test(line)) ?? ''
  const labels = splitCells(above, ',').filter(Boolean)
  if (labels.length === 1 && isUnit(splitLabel(labels[0]).unit ?? '')) return true
  if (labels.length === 2 && !isUnit(labels[1]) && !/, /.test(above)) return false
  if (rows.some((line) => /,0\d|-0,|e/i.test(line))) return true
  if (labels.length > 1 || rows.some((line) => /,\d\d/.test(line))) return false
  throw new UserError(
    `Line ${lines.indexOf(rows[0]) + 1}, "${rows[0].trim()}", could be one number or two.`,
    'Add a header that names each column and its unit.',
  )
}
