import type { Asset } from '../../history/assets.ts'
import { pointsOfAsset, type StoredPoint } from '../../history/routes/routes.ts'
import type { Workspace } from '../../history/workspace.ts'
import { DAY_MS, type PointState } from '../../vocabulary.ts'
import type { Summary } from '../health/summary.ts'

/** By level: the share of the usual interval, and the most days, until it is measured again. */
const SOONER = [
  { share: 1, mostDays: Infinity },
  { share: 1 / 2, mostDays: 30 },
  { share: 1 / 4, mostDays: 7 },
  { share: 1 / 4, mostDays: 1 },
]

/** A point is missed once it is late by this share of its interval, and at least by a day. */
const GRACE = 1 / 4

/** What brings a machine's next measurement forward. Null: nothing does. */
type Condition = Pick<Summary, 'unmeasured' | 'forecast' | 'verdict'> | null

function waitOf(condition: Condition, usualDays: number) {
  const { share, mostDays } = SOONER[condition?.verdict.level ?? 0]
  const everyDays = Math.min(share * usualDays, mostDays)
  // By the end of a forecast's range, the stored level is no longer to be believed.
  const waitMs = Math.min(everyDays * DAY_MS, condition?.forecast?.latestMs ?? Infinity)
  return { everyDays, waitMs: Math.round(waitMs) }
}

/** When a route's point is next to be read, and where that leaves it at `now`. */
export function pointRound(point: StoredPoint, condition: Condition, now: number) {
  const { everyDays, waitMs } = waitOf(condition, point.usualDays)
  const dueAt = point.readAt === null ? point.addedAt : point.readAt + waitMs
  const missedAt = Math.max(dueAt, point.addedAt) + Math.max(1, GRACE * everyDays) * DAY_MS
  const isDue = dueAt <= now || condition?.unmeasured
  const state: PointState = missedAt <= now ? 'missed' : isDue ? 'due' : 'done'
  return { everyDays, dueAt, state }
}

/**
 * When an asset is next to be measured: with the first of its points on any route, and off the
 * routes by `usualDays`. `dueAt` is null where its last round has no date.
 */
export function assetRound(
  workspace: Workspace,
  { id, simulated }: Pick<Asset, 'id' | 'simulated'>,
  summary: Summary,
  usualDays: number,
) {
  const now = Date.now()
  const points = pointsOfAsset(workspace, id).map((point) => pointRound(point, summary, now))
  if (points.length > 0) {
    return {
      everyDays: Math.min(...points.map(({ everyDays }) => everyDays)),
      dueAt: Math.min(...points.map(({ dueAt }) => dueAt)),
      due: points.some(({ state }) => state !== 'done'),
    }
  }
  const { everyDays, waitMs } = waitOf(summary, usualDays)
  const dueAt = summary.lastRound === null ? null : summary.lastRound + waitMs
  const isDue = summary.unmeasured || (dueAt !== null && dueAt <= now)
  // Only a route can measure a simulated asset again.
  return { everyDays, dueAt, due: isDue && !simulated }
}
