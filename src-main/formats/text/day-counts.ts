import { UserError } from '../../user-error.ts'
import { quote, readNumber } from '../number.ts'
import { SPREADSHEET_DAYS } from '../rate.ts'
import { timeLabel } from './labels.ts'
import type { Layout } from './layout.ts'

/** A quarter of an hour. Were these seconds, the waveform would be slower than 100 Hz. */
const LONG_STEP_DAYS = 0.01
/** In seconds or in days, it is too long for most waveforms. */
const SHORT_STEP_DAYS = 0.004
const DATE_NAME = /(?<![a-z])(dat(e|um)|day)(?![a-z])/i

/**
 * Refuses a log whose dates were saved as serial numbers. They are not read, since spreadsheets count
 * from either 1900 or 1904, and the file does not say which.
 */
export function checkNoDayCounts({ labels, examples, mark }: Layout): void {
  const columns = labels.map((label, index) => {
    const numbers = examples.map((row) => readNumber(row[index] ?? '', mark))
    const [first, second] = new Set(numbers)
    const isDate = DATE_NAME.test(label.name) && !timeLabel(label)?.secondsPerTick
    const isTime = timeLabel(label)?.secondsPerTick === null
    return { name: label.name, numbers, first, step: Math.abs(second - first), isDate, isTime }
  })
  const hasSlowClock = columns.some(
    ({ isTime, first, step }) => isTime && first > 0 && first < 1 && step > SHORT_STEP_DAYS,
  )
  const counted = columns.find(({ numbers, first, step, isDate, isTime }) => {
    if (!(first > SPREADSHEET_DAYS.from && first < SPREADSHEET_DAYS.to)) return false
    if (isDate) return step > SHORT_STEP_DAYS || hasSlowClock || (step > 0 && !isTime)
    // Whole numbers may be a device's ticks.
    return isTime && step > LONG_STEP_DAYS && !numbers.every(Number.isInteger)
  })
  if (!counted) return
  throw new UserError(
    `The column ${quote(counted.name)} seems to hold dates as a spreadsheet's count of days, such as ${counted.first}.`,
    'Format it as dates and times and save the file again, or give its unit, as in "Time (s)".',
  )
}
