import type { Random } from '../../signal/random.ts'
import { between } from './chance.ts'

const STOPPED_SHARE = 0.02
const MOST_STOPS = 4
/** A shorter life has no measurement to spare. */
const SHORTEST_LIFE = 30

/** The indices of the measurements that find the machine stopped: never the first or the last. */
export function planStops(count: number, random: Random): Set<number> {
  const total = count < SHORTEST_LIFE ? 0 : Math.round(STOPPED_SHARE * count)
  const stops = Math.min(MOST_STOPS, Math.ceil(total / 2))
  const stopped = new Set<number>()
  for (let stop = 0; stop < stops; stop++) {
    // Each stop has its own part of the life, so that no two meet.
    const start = Math.floor((count * (stop + between(random, 0.2, 0.8))) / stops)
    const length = Math.round((total - stopped.size) / (stops - stop))
    for (let index = start; index < start + length; index++) stopped.add(index)
  }
  return stopped
}
