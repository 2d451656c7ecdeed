import { wholePercent } from '../../src-main/api/constants.ts'
import { shortDay } from '../wording.ts'

export const shareText = (share: number | null) => (share === null ? '–' : wholePercent(share))

export function dueText({
  dueAt,
  due,
  missed,
}: {
  dueAt: number | null
  due: number
  missed: number
}) {
  if (dueAt === null) return 'No points'
  if (due + missed === 0) return `Next by ${shortDay(dueAt)}`
  return dueAt <= Date.now() ? `Due since ${shortDay(dueAt)}` : 'Due now'
}
