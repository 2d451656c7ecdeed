import { VISIT_MS } from '../vocabulary.ts'

/** One reading, as far as it decides what may be beside it. Only a value has an indicator. */
export interface Slot {
  sensorId: number
  indicator: string | null
}

/** Readings that were taken together, and so are never parted. */
export interface Part {
  /** The measurement that holds it, or null for the part that is arriving. */
  owner: number | null
  time: number
  slots: Slot[]
  holds: 'waveforms' | 'frames' | 'others'
  /** Its measurement stays as it is, except for frames. */
  complete: boolean
  /** Such as its group and labels. Parts that both state one must agree on it. */
  marks: Map<string, unknown>
}

/** How many of the following parts each is tried with, so that the work stays linear. */
const REACH = 8

/** A sensor's velocity and acceleration may come as two values, and are still one reading. */
const clash = (a: Slot, b: Slot) =>
  a.sensorId === b.sensorId && (!a.indicator || !b.indicator || a.indicator === b.indicator)

/**
 * Sorts parts into measurements. The nearest in time are joined first, so the order of arrival does
 * not matter. Frames come last, and pair with waveforms that are within `pairWithinMs`.
 */
export function formVisits(given: Part[], pairWithinMs: number): Part[][] {
  const parts = given.toSorted((a, b) => a.time - b.time)
  const wholes = Map.groupBy(parts, (part) => (part.complete && !isFrame(part) ? part.owner : part))
  const visitOf = new Map([...wholes.values()].flatMap((all) => all.map((part) => [part, all])))
  const readings = parts.flatMap((part) => part.slots.map((slot) => ({ slot, part })))
  const bySensor = Map.groupBy(readings, ({ slot }) => slot.sensorId)

  /** No sensor comes twice, or has another reading between the visit's time and its own. */
  function keepsOrder(visit: Part[], start: number): boolean {
    const isRival = (part: Part, other: Part) =>
      visitOf.get(other) === visitOf.get(visit[0]) ||
      visitOf.get(other) === visitOf.get(visit.at(-1)!) ||
      (other.time !== part.time && (other.time - start) * (other.time - part.time) <= 0)
    return visit.every((part) =>
      part.slots.every((slot) =>
        bySensor
          .get(slot.sensorId)!
          .every(
            (other) =>
              other.part === part || !clash(slot, other.slot) || !isRival(part, other.part),
          ),
      ),
    )
  }

  function join([a, b]: [Part, Part]): void {
    const [first, second] = [visitOf.get(a)!, visitOf.get(b)!]
    if (first === second) return
    const visit = [...first, ...second]
    const times = visit.filter((part) => !isFrame(part)).map(({ time }) => time)
    const start = Math.min(...times)
    const isTooLong = !isFrame(a) && !isFrame(b) && Math.max(...times) - start > VISIT_MS
    if (isTooLong || !agree(visit) || !keepsOrder(visit, start)) return
    for (const part of visit) visitOf.set(part, visit)
  }

  // A stored frame stays paired or unpaired as its own import's tolerance decided.
  const mayPair = ([a, b]: [Part, Part]) =>
    isFrame(a) !== isFrame(b) &&
    (a.owner === b.owner || ([a.owner, b.owner].includes(null) && gap([a, b]) <= pairWithinMs))

  nearPairs(parts.filter((part) => !isFrame(part) && !part.complete)).forEach(join)
  nearPairs(parts.filter(({ holds }) => holds !== 'others'))
    .filter(mayPair)
    .forEach(join)
  return [...new Set(visitOf.values())]
}

const isFrame = ({ holds }: Part) => holds === 'frames'

const gap = ([a, b]: [Part, Part]) => b.time - a.time

const nearPairs = (parts: Part[]) =>
  parts
    .flatMap((a, at) => parts.slice(at + 1, at + 1 + REACH).map((b): [Part, Part] => [a, b]))
    .sort((one, other) => gap(one) - gap(other))

function agree(parts: Part[]): boolean {
  const stated = new Map<string, unknown>()
  for (const [name, value] of parts.flatMap(({ marks }) => [...marks])) {
    if (stated.has(name) && stated.get(name) !== value) return false
    stated.set(name, value)
  }
  return true
}
