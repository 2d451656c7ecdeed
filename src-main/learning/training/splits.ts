import { range } from '../../signal/statistics.ts'
import type { Example } from './dataset.ts'

/** Strictest first. */
export const SPLIT_KINDS = ['machine', 'group', 'time', 'record', 'within-record'] as const
export type SplitKind = (typeof SPLIT_KINDS)[number]

export interface Split {
  /** Each class in these is in two or more, and with `holdOut` in the first. Some may be empty. */
  folds: Example[][]
  kinds: SplitKind[]
  /** The lone examples of classes too small to be on both sides: learned from, never tested. */
  unsplit: Example[]
}

/** Neighbours in time are near copies, so they stay together in blocks of this many. */
const BLOCK = 20

/**
 * Deals `examples`, which are in time order, into folds, using for each class the strictest split
 * that leaves it on both sides. With `holdOut`, only the first fold will be tested.
 */
export function splitExamples(examples: Example[], count: number, holdOut: boolean): Split {
  const folds: Example[][] = range(count).map(() => [])
  const kinds = new Set<SplitKind>()
  const unsplit: Example[] = []
  const byClass = Map.groupBy(examples, ({ label }) => label)
  const groupFolds = dealGroups([...byClass.values()], count)
  const blockFolds = dealBlocks(examples, count)
  const onBothSides = (dealt: number[]) =>
    new Set(dealt).size > 1 && (!holdOut || isFairShare(dealt))

  for (const members of byClass.values()) {
    const byGroup = members.map(({ group }) => groupFolds.get(group)!)
    const byTime = members.map((member) => blockFolds.get(member)!)
    const deal = (kind: SplitKind, parts: Example[], dealt: number[]) => {
      kinds.add(kind)
      parts.forEach((part, at) => folds[dealt[at]].push(part))
    }
    if (new Set(byGroup).size > 1 && (!holdOut || byGroup.includes(0))) {
      deal('group', members, byGroup)
    } else if (members.length >= BLOCK && onBothSides(byTime)) {
      deal('time', members, byTime)
    } else if (members.length > 1) {
      deal('record', members, dealRuns(members.length, count))
    } else if (members[0].rows.length > 1) {
      const stretches = cutRecord(members[0], count)
      deal('within-record', stretches, dealRuns(stretches.length, count))
    } else {
      unsplit.push(members[0])
    }
  }
  for (const fold of folds) fold.sort(inTimeOrder)
  return { folds, kinds: SPLIT_KINDS.filter((kind) => kinds.has(kind)), unsplit }
}

const inTimeOrder = (a: Example, b: Example) => a.position - b.position

/** The held-out fold has enough of a class to test it, and leaves enough to learn it. */
function isFairShare(dealt: number[]): boolean {
  const share = dealt.filter((fold) => fold === 0).length / dealt.length
  return share >= 0.05 && share <= 0.5
}

/** Each group goes whole to the fold that has least of its class. Rarer classes choose first. */
function dealGroups(classes: Example[][], count: number): Map<string | null, number> {
  const dealt = new Map<string | null, number>()
  const groupsByClass = classes
    .map((members) => [...new Set(members.map(({ group }) => group))])
    .sort((a, b) => a.length - b.length)
  for (const groups of groupsByClass) {
    // A class in a single group is split some other way, so it has no say in where that goes.
    if (groups.length === 1) continue
    for (const group of groups.toReversed()) {
      if (dealt.has(group)) continue
      const held = range(count).map((fold) => groups.filter((g) => dealt.get(g) === fold).length)
      dealt.set(group, held.indexOf(Math.min(...held)))
    }
  }
  return dealt
}

function dealBlocks(examples: Example[], count: number): Map<Example, number> {
  return new Map(examples.map((example, at) => [example, Math.floor(at / BLOCK) % count]))
}

/** Cuts a sequence into runs of neighbours, two a fold at most, with the latest in the first. */
function dealRuns(length: number, count: number): number[] {
  const runs = length >= 4 * count ? 2 * count : Math.min(length, count)
  return range(length).map((at) => (runs - 1 - Math.floor((at * runs) / length)) % count)
}

function cutRecord(example: Example, count: number): Example[] {
  const stretches = Math.min(count, example.rows.length)
  const edge = (stretch: number) => Math.round((stretch * example.rows.length) / stretches)
  return range(stretches).map((stretch) => ({
    ...example,
    // Windows that reach into the next stretch are dropped, though never a stretch's only one.
    rows: example.rows.slice(
      edge(stretch),
      Math.max(edge(stretch) + 1, edge(stretch + 1) - (example.overlap ?? 0)),
    ),
  }))
}

/** Every example outside the `heldOut` fold, in time order, with each record's stretches rejoined. */
export function allBut(split: Split, heldOut: Example[] | null): Example[] {
  // The first fold holds a record's latest stretch.
  const kept = split.folds.filter((fold) => fold !== heldOut).reverse()
  const examples = [...kept.flat(), ...split.unsplit].sort(inTimeOrder)
  return [...Map.groupBy(examples, ({ position }) => position).values()].map((parts) => ({
    ...parts[0],
    rows: parts.flatMap(({ rows }) => rows),
  }))
}
