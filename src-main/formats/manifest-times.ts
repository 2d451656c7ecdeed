import { naming, UserError } from '../user-error.ts'
import { DAY_MS, type DateOrder } from '../vocabulary.ts'
import { checkOrder, needsDateOrder, possibleInstants, provenDateOrder } from './time.ts'
import { repeatedHour, STATE_ORDER, unprovenOrder } from './time.ts'

/** A time, no time, or why the cell gives none. */
export type TimeCell = number | null | UserError

/** Reads a column as a whole, since one date can prove the order of day and month for the rest. */
export function readTimeColumn(
  cells: { text: string; line: number }[],
  stated?: DateOrder,
): TimeCell[] {
  for (const { text, line } of stated ? cells : [])
    naming(`Line ${line}`, () => checkOrder(text, stated))
  const order = stated ?? provenDateOrder(cells.map(({ text }) => text))
  const unproven = order ? undefined : cells.find(({ text }) => needsDateOrder(text))
  if (unproven) {
    const { reason } = unprovenOrder(unproven.text)
    const remedy = `${STATE_ORDER} Or write the dates as year-month-day.`
    throw new UserError(`Line ${unproven.line}: ${reason}`, remedy)
  }
  const repeated: Repeated[] = []
  const times = cells.map(({ text }, index): TimeCell => {
    if (text === '') return null
    try {
      const [earlier, later] = possibleInstants(text, order)
      if (later === undefined) return earlier
      repeated.push({ index, earlier, later })
      return repeatedHour(text)
    } catch (error) {
      if (error instanceof UserError) return error
      throw error
    }
  })
  const certain = times.filter((time) => typeof time === 'number')
  for (const night of nightsOf(repeated)) {
    const turn = turnOfClocks(night, certain)
    if (turn === null) continue
    night.forEach(({ index, earlier, later }, at) => (times[index] = at < turn ? earlier : later))
  }
  return times
}

/** A row whose local time falls in the hour that the clocks repeat. */
interface Repeated {
  index: number
  earlier: number
  later: number
}

function nightsOf(rows: Repeated[]): Repeated[][] {
  const nights: Repeated[][] = []
  for (const row of rows) {
    const night = nights.find(([first]) => Math.abs(first.earlier - row.earlier) < DAY_MS)
    if (night) night.push(row)
    else nights.push([row])
  }
  return nights
}

/** How many of a night's rows came before the clocks went back, if the rows' order proves it. */
function turnOfClocks(night: Repeated[], certain: number[]): number | null {
  // With no other row in those two hours, either meaning keeps a row apart and in its place.
  const [{ earlier, later }] = night
  const isAlone = !certain.some((time) => time >= earlier && time <= later)
  if (night.length === 1) return isAlone ? 1 : null
  const steps = certain.slice(1).map((time, at) => time - certain[at])
  if (steps.length === 0 || steps.some((step) => step < 0)) return null
  const rowsShareTimes = steps.includes(0)
  const turns = night.flatMap((row, at) => {
    const step = at === 0 ? 1 : row.earlier - night[at - 1].earlier
    return step < 0 || (step === 0 && !rowsShareTimes) ? [at] : []
  })
  return turns.length === 1 ? turns[0] : null
}
