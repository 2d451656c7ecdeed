import { DAY_MS, type Level } from '../../vocabulary.ts'
import type { Summary } from '../health/summary.ts'

/** By level: the share of the usual interval, and the most days, until it is measured again. */
const SOONER = [
  { share: 1, mostDays: Infinity },
  { share: 1 / 2, mostDays: 30 },
  { share: 1 / 4, mostDays: 7 },
  { share: 1 / 4, mostDays: 1 },
]

/** When an asset is next to be measured. `dueAt` is null where its last round has no date. */
export function nextRound(
  { lastRound, unmeasured, forecast }: Summary,
  level: Level | null,
  usualDays: number,
) {
  const { share, mostDays } = SOONER[level ?? 0]
  const everyDays = Math.min(share * usualDays, mostDays)
  // By the end of a forecast's range, the stored level is no longer to be believed.
  const waitMs = Math.min(everyDays * DAY_MS, forecast?.latestMs ?? Infinity)
  const dueAt = lastRound === null ? null : Math.round(lastRound + waitMs)
  return { everyDays, dueAt, due: unmeasured || (dueAt !== null && dueAt <= Date.now()) }
}
