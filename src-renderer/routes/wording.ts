import { shortDay } from '../wording.ts'

/** Rounded down, so that only a whole route reads 100%. */
export const shareText = (share: number | null) =>
  share === null ? '–' : `${Math.floor(100 * share + 1e-9)}%`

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
