import type { Timeline } from './recording.ts'

/** Fewer rows with one time are more likely a row that was written twice, or one for each axis. */
const FEWEST_ROWS = 4
/** With the two at the ends, which may be partial, these show that the size is no chance. */
const FEWEST_WHOLE_PACKETS = 3

/**
 * Many loggers stamp a packet of samples, and write that time on each of its rows. This gives one
 * time for each packet. Where the rows do not come in packets of one size, each is its own.
 */
export function asPackets(timeline: Timeline): { timeline: Timeline; rows: number } {
  const { ticks, secondsPerTick, placeOf } = timeline
  const starts = [0]
  let rows = Infinity
  for (let row = 1; row < ticks.length; row++) {
    if (ticks[row] === ticks[row - 1]) continue
    const size = row - starts.at(-1)!
    if (starts.length === 2) rows = size
    if (starts.length >= 2 && (size !== rows || size < FEWEST_ROWS)) return { timeline, rows: 1 }
    starts.push(row)
  }
  const longerEnd = Math.max(starts[1], ticks.length - starts.at(-1)!)
  if (starts.length < FEWEST_WHOLE_PACKETS + 2 || longerEnd > rows) return { timeline, rows: 1 }
  return {
    timeline: {
      ticks: Float64Array.from(starts, (row) => ticks[row]),
      secondsPerTick,
      placeOf: (packet) => placeOf(starts[packet]),
    },
    rows,
  }
}

/** How many rows must be seen together for their packets to show. */
export const rowsToShowPackets = (timeline: Timeline) =>
  asPackets(timeline).rows * (FEWEST_WHOLE_PACKETS + 2)
