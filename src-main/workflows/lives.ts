import type { Asset, Sensor } from '../history/assets.ts'
import { placeOfEvent } from '../history/events.ts'
import type { Labels } from '../history/labels.ts'
import type { Measurement } from '../history/measurements.ts'
import type { Period } from '../learning/clustering/clustering.ts'
import { isStopped, runningVibration } from '../learning/running.ts'
import type { MaintenanceEvent } from '../vocabulary.ts'
import { vibrationOf } from './sensors.ts'

/** The measurements from one repair to the next, which have a baseline of their own. */
export interface Life {
  /** Places among the asset's measurements; `end` is one past the last. */
  start: number
  end: number
  /** The repair that began it. */
  repair: MaintenanceEvent | null
  /** The known-good period, where the engineer picked one. */
  picked: Period | null
  /** What the grading sensors read when the machine runs. */
  running: ReturnType<typeof runningVibration>
}

interface Setting {
  asset: Asset
  grading: Sensor[]
  labels: Map<number, Labels>
  events: MaintenanceEvent[]
  /** Of two that begin in one life, the later in this list holds. */
  picks: Period[]
}

export function livesOf(measurements: Measurement[], setting: Setting): Life[] {
  const repairs = setting.events
    .filter(({ kind }) => kind === 'repair')
    .map((repair) => ({ repair, start: placeOfEvent(measurements, repair) }))
    .sort((a, b) => a.start - b.start)
  const lives: Life[] = []
  for (const [at, { repair, start }] of [{ repair: null, start: 0 }, ...repairs].entries()) {
    const end = repairs[at]?.start ?? measurements.length
    const own = measurements.slice(start, end)
    const picked = setting.picks.flatMap((pick) => clipped(pick, measurements, own)).at(-1) ?? null
    const running = runningIn(within(own, picked), setting, picked !== null, lives.at(-1))
    lives.push({ start, end, repair, picked, running })
  }
  return lives
}

/** A period belongs to the life in which it begins, and ends with it. */
function clipped(pick: Period, all: Measurement[], own: Measurement[]): Period[] {
  const period = within(all, pick)
  const first = own.indexOf(period[0])
  if (first < 0) return []
  return [{ fromId: period[0].id, toId: own.slice(first, first + period.length).at(-1)!.id }]
}

function runningIn(known: Measurement[], setting: Setting, picked: boolean, before?: Life) {
  const { asset, grading, labels } = setting
  const start = known
    .filter(({ id, waveforms }) => waveforms.length > 0 && !labels.get(id)?.excluded)
    .map((measurement) => vibrationOf(measurement, grading))
    // Recording often begins again while the repaired machine still stands.
    .filter((now) => picked || !before || !isStopped(now, before.running))
  if (before && start.length === 0) return before.running
  const measuredSpeed = Boolean(start[0]?.rpm) && start[0].rpm !== asset.rpm
  // The engineer who picks a period vouches that it is no stop.
  return runningVibration(start, picked ? [] : grading, { measuredSpeed })
}

/** The measurements from one end of `period` to the other; all of them where there is none. */
export function within<Item extends { id: number }>(items: Item[], period: Period | null): Item[] {
  if (!period) return items
  const ends = [period.fromId, period.toId].map((end) => items.findIndex(({ id }) => id === end))
  return ends.includes(-1) ? [] : items.slice(Math.min(...ends), Math.max(...ends) + 1)
}
