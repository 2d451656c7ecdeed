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
  /** It has only now come to this time. */
  isNew?: boolean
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

/** Parts that have been joined so far. Its times leave frames aside. */
interface Visit {
  parts: Part[]
  start: number
  end: number
  /** It must start between these, or one of its sensors would be out of order. */
  after: number
  before: number
  /** Parts that it can never hold, whatever its times. */
  rivals: Part[]
  marks: Part['marks']
}

/**
 * Sorts parts into measurements. The nearest in time are joined first, so the order of arrival does
 * not matter. Frames come last, and pair with waveforms that are within `pairWithinMs`.
 */
export function formVisits(given: Part[], pairWithinMs: number): Part[][] {
  const parts = given.toSorted((a, b) => a.time - b.time)
  const readings = parts.flatMap((part) => part.slots.map((slot) => ({ slot, part })))
  const bySensor = Map.groupBy(readings, ({ slot }) => slot.sensorId)
  const clashesOf = (part: Part) =>
    part.slots.flatMap((slot) =>
      bySensor
        .get(slot.sensorId)!
        .filter((other) => other.part !== part && clash(slot, other.slot))
        .map((other) => other.part),
    )
  const visitOf = new Map(parts.map((part) => [part, alone(part, clashesOf(part))]))

  function merge(first: Visit, second: Visit): void {
    const [small, large] =
      first.parts.length < second.parts.length ? [first, second] : [second, first]
    for (const part of small.parts) visitOf.set(part, large)
    Object.assign(large, boundsOf(small, large))
    large.parts.push(...small.parts)
    large.rivals.push(...small.rivals)
    for (const [name, value] of small.marks) large.marks.set(name, value)
  }

  function join([a, b]: [Part, Part]): void {
    const [first, second] = [visitOf.get(a)!, visitOf.get(b)!]
    if (first === second) return
    const { start, end, after, before } = boundsOf(first, second)
    if (start <= after || start >= before) return
    if (!isFrame(a) && !isFrame(b) && end - start > VISIT_MS) return
    if (first.rivals.some((rival) => visitOf.get(rival) === second)) return
    if (agree(first.marks, second.marks)) merge(first, second)
  }

  const complete = parts.filter((part) => part.complete && !isFrame(part))
  for (const [first, ...rest] of Map.groupBy(complete, ({ owner }) => owner).values()) {
    for (const part of rest) merge(visitOf.get(first)!, visitOf.get(part)!)
  }

  // A stored frame stays paired or unpaired as its own import's tolerance decided.
  const mayPair = ([a, b]: [Part, Part]) =>
    isFrame(a) !== isFrame(b) &&
    (a.owner === b.owner || (Boolean(a.isNew || b.isNew) && gap([a, b]) <= pairWithinMs))

  nearPairs(parts.filter((part) => !isFrame(part) && !part.complete)).forEach(join)
  nearPairs(parts.filter(({ holds }) => holds !== 'others'))
    .filter(mayPair)
    .forEach(join)
  return [...new Set(visitOf.values())].map((visit) => visit.parts)
}

/** `clashes` hold other readings of the part's sensors. */
function alone(part: Part, clashes: Part[]): Visit {
  const visit: Visit = {
    parts: [part],
    start: isFrame(part) ? Infinity : part.time,
    end: isFrame(part) ? -Infinity : part.time,
    after: -Infinity,
    before: Infinity,
    rivals: clashes.filter(({ time }) => time === part.time || isFrame(part)),
    marks: new Map(part.marks),
  }
  for (const { time } of clashes) {
    if (time < part.time) visit.after = Math.max(visit.after, time)
    if (time > part.time) visit.before = Math.min(visit.before, time)
  }
  return visit
}

const boundsOf = (a: Visit, b: Visit) => ({
  start: Math.min(a.start, b.start),
  end: Math.max(a.end, b.end),
  after: Math.max(a.after, b.after),
  before: Math.min(a.before, b.before),
})

const isFrame = ({ holds }: Part) => holds === 'frames'

const gap = ([a, b]: [Part, Part]) => b.time - a.time

const nearPairs = (parts: Part[]) =>
  parts
    .flatMap((a, at) => parts.slice(at + 1, at + 1 + REACH).map((b): [Part, Part] => [a, b]))
    .sort((one, other) => gap(one) - gap(other))

const agree = (a: Part['marks'], b: Part['marks']) =>
  [...a].every(([name, value]) => !b.has(name) || b.get(name) === value)
