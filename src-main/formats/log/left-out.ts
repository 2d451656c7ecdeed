import { UserError } from '../../user-error.ts'
import { quote } from '../number.ts'

/** So many are named from each end of the log, since its latest rows may stand at either. */
const NAMED_AT_AN_END = 10

/** A row that was refused, wholly or in one cell. */
export interface BadRow {
  line: number
  error: UserError
}

export function createBadRows() {
  const [first, last]: BadRow[][] = [[], []]
  const between = { count: 0, from: 0, to: 0 }
  return {
    add(line: number, what: 'row' | 'value', { reason, remedy }: UserError): void {
      const error = new UserError(`A ${what} was not stored. ${reason}`, remedy)
      ;(first.length < NAMED_AT_AN_END ? first : last).push({ line, error })
      if (last.length <= NAMED_AT_AN_END) return
      between.to = last.shift()!.line
      if (between.count++ === 0) between.from = between.to
    },
    list(): BadRow[] {
      const { count, from, to } = between
      const error = new UserError(
        `Further rows or values were not stored, on lines ${from} to ${to}: ${count}.`,
        'Correct those that are named, and import the log again.',
      )
      return [...first, ...(count > 0 ? [{ line: from, error }] : []), ...last]
    },
  }
}

/** Counts what is left out, and keeps the first as an example. */
export function createTally() {
  let [count, first] = [0, '']
  return {
    add(line: number, text: string): void {
      if (count++ === 0) first = `${quote(text)} on line ${line}`
    },
    note: (what: string) =>
      count === 0 ? [] : [`${what}: ${count > 1 ? `${count}, such as ` : ''}${first}.`],
  }
}
