import { createHash } from 'node:crypto'
import type { Example } from './dataset.ts'
import type { Split } from './splits.ts'

type Part = 'learned' | 'validation' | 'test'

/** A network from before it learned its held-out parts, so that a later run can hold them out too. */
export interface StartingPoint {
  weights: Float32Array
  /** By each measurement's fingerprint. */
  parts: Record<string, [label: number, part: Part]>
}

/** The weights, and the positions of the examples that validated them. */
export interface Start {
  weights: Float32Array
  validation: Set<number>
}

/** With more of the measurements new, gone or relabelled than this, little is gained by going on. */
const MOST_CHANGED_SHARE = 0.1

/** New measurements are all learned, so the test part dwindles. This much of a new one is enough. */
const LEAST_TESTED_SHARE = 0.8

/** Ids are used again, and a file can be imported again, so a measurement is known by its features. */
function fingerprintOf({ rows: [row] }: Example): string {
  const hash = createHash('sha1')
  for (const features of row) hash.update(features ?? '')
  return hash.digest('base64').slice(0, 12)
}

/** A measurement in a group, or in stretches, cannot be dealt on its own. */
const canResume = ({ kinds }: Split) => kinds.every((kind) => kind === 'time' || kind === 'record')

/** Null where no later run could go on from it. */
export function startingPointOf(
  examples: Example[],
  split: Split,
  start: Start,
): StartingPoint | null {
  if (!canResume(split)) return null
  const tested = new Set(split.folds[0].map(({ position }) => position))
  const partOf = ({ position }: Example): Part =>
    tested.has(position) ? 'test' : start.validation.has(position) ? 'validation' : 'learned'
  const parts = examples.map((one) => [fingerprintOf(one), [one.label, partOf(one)]])
  return { weights: start.weights, parts: Object.fromEntries(parts) }
}

/**
 * Puts each example in the part that it was in before. Null where `fresh`, the split that a new run
 * would make, is the better course: too much has changed, or nothing has.
 */
export function resume(examples: Example[], fresh: Split, { weights, parts }: StartingPoint) {
  if (!canResume(fresh)) return null
  const dealt: Record<Part, Example[]> = { learned: [], validation: [], test: [] }
  let [known, relabelled] = [0, 0]
  for (const example of examples) {
    const before = parts[fingerprintOf(example)]
    const [label, part] = before ?? [example.label, 'learned']
    if (before) known++
    if (label !== example.label) relabelled++
    dealt[part].push(label === example.label ? example : { ...example, corrected: true })
  }
  const changed = relabelled + (examples.length - known) + (Object.keys(parts).length - known)
  if (changed === 0 || changed > MOST_CHANGED_SHARE * examples.length) return null

  const isFair =
    dealt.test.length >= LEAST_TESTED_SHARE * fresh.folds[0].length &&
    hasClassesOf(dealt.test, fresh.folds[0]) &&
    hasClassesOf(dealt.learned, examples)
  if (!isFair) return null
  const folds = [dealt.test, dealt.validation, dealt.learned]
  const start: Start = { weights, validation: new Set(dealt.validation.map((one) => one.position)) }
  return { split: { folds, kinds: fresh.kinds, unsplit: [] } satisfies Split, start, changed }
}

function hasClassesOf(part: Example[], other: Example[]): boolean {
  const labels = new Set(part.map(({ label }) => label))
  return other.every(({ label }) => labels.has(label))
}
