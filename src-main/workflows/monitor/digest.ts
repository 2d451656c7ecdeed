import { statesAfter, type StateRow } from '../../history/measurement-stream.ts'
import { getMeasurement, type Measurement } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Clustering } from '../../learning/clustering/clustering.ts'
import { FEW } from '../../learning/clustering/references.ts'

/** From the start of the history; or from a known-good period, spread over it. */
const OF_THE_START = 60

/** Room for a drive that runs at every speed and load. */
const MOST_KEPT = 1500

const step = (value: number | null, ratio: number) =>
  value ? Math.round(Math.log(Math.abs(value)) / Math.log(ratio)) : value

/** A sensor's first records at a new speed, load, rate or loudness each say something new. */
const stateOf = ([, , rpm, load, sensorId, rateHz, rms]: StateRow) =>
  [sensorId, step(rpm, 1.06), step(load, 1.3), step(rateHz, 1.2), step(rms, 3)].join()

/**
 * A history of bounded size that grades the newest measurement as the whole one does: its
 * known-good period, the measurements around each first change of state, and the last few.
 */
export function createDigest(
  workspace: Workspace,
  assetId: number,
  clustering: Clustering | null,
  repairedAt: number,
) {
  const first = clustering?.baseline && getMeasurement(workspace, clustering.baseline.fromId)
  const start = Math.max(repairedAt, first?.time ?? -Infinity)
  // A repair starts a new baseline.
  const kept = new Set(repairedAt > (first?.time ?? -Infinity) ? [] : periodSample(clustering))
  const timesSeen = new Map<string, number>()
  const loaded = new Map<number, Measurement>()
  let recent: number[] = []

  function catchUp() {
    for (const row of statesAfter(workspace, assetId, recent.at(-1) ?? 0)) {
      const [id, time] = row
      if (id !== recent.at(-1)) recent = [...recent.slice(-FEW), id]
      if ((time ?? -Infinity) < start) continue
      if (kept.size >= MOST_KEPT) continue
      const state = stateOf(row)
      const seen = timesSeen.get(state) ?? 0
      timesSeen.set(state, seen + 1)
      if (seen === 0) for (const before of recent) kept.add(before)
      if (seen < FEW || kept.size < OF_THE_START) kept.add(id)
    }
  }

  /** In time order, but with `newest` last whatever its time. */
  return (newest: Measurement): Measurement[] => {
    catchUp()
    const ids = new Set([...kept, ...recent])
    ids.delete(newest.id)
    for (const id of loaded.keys()) if (!ids.has(id)) loaded.delete(id)
    for (const id of ids) if (!loaded.has(id)) loaded.set(id, getMeasurement(workspace, id))
    const earlier = [...loaded.values()].sort(
      (a, b) => (a.time ?? 0) - (b.time ?? 0) || a.id - b.id,
    )
    return [...earlier, newest]
  }
}

function periodSample(clustering: Clustering | null): number[] {
  if (!clustering?.baseline) return []
  const { fromId, toId } = clustering.baseline
  const ids = clustering.scores.map(([id]) => id)
  const [first, last] = [fromId, toId].map((end) => ids.indexOf(end)).sort((a, b) => a - b)
  const period = ids.slice(Math.max(0, first), last + 1)
  const every = Math.ceil(period.length / OF_THE_START)
  return [fromId, toId, ...period.filter((_, at) => at % every === 0)]
}
