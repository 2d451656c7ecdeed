import { rowsToShowPackets } from './packets.ts'
import { settleRate } from './rate.ts'
import type { Timeline } from './recording.ts'
import { joinTimelines } from './stretches.ts'

/** Times are judged this many at once: enough to fix a rate well, few enough to keep memory flat. */
const LOT = 1 << 18
/** Each lot starts with the end of the one before, so that a gap between the two shows. */
const OVERLAP = 5000

/**
 * Settles a rate for each of those that a file declares, while its times come a stretch at a time.
 * The first lot fixes the rates, and the later ones must keep to them.
 */
export function followRates(declaredHz: (number | null)[], statedHz: number | null) {
  const distinct = [...new Set(declaredHz)]
  let settled: (number | null)[] | undefined
  let waiting: Timeline[] = []
  let count = 0

  function judge() {
    const timeline = waiting.length > 0 ? joinTimelines(waiting) : null
    if (settled) for (const rateHz of settled) settleRate(rateHz, null, timeline)
    else settled = distinct.map((rateHz) => settleRate(rateHz, statedHz, timeline))
    waiting = timeline ? [endOf(timeline)] : []
    count = 0
  }

  return {
    add(timeline: Timeline | null): void {
      if (!timeline?.ticks.length) return
      waiting.push(timeline)
      count += timeline.ticks.length
      if (count >= LOT) judge()
    },
    finish(): (number | null)[] {
      if (!settled || count > 0) judge()
      return declaredHz.map((rateHz) => settled![distinct.indexOf(rateHz)])
    },
  }
}

function endOf(timeline: Timeline): Timeline {
  const { ticks, secondsPerTick, placeOf } = timeline
  const first = Math.max(0, ticks.length - Math.max(OVERLAP, rowsToShowPackets(timeline)))
  return { ticks: ticks.slice(first), secondsPerTick, placeOf: shifted(placeOf, first) }
}

/** Apart from the above, so that a place that is kept does not keep its lot's times. */
const shifted = (placeOf: Timeline['placeOf'], by: number) => (index: number) => placeOf(index + by)
