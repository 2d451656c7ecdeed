import type { Target } from '../../vocabulary.ts'
import { fitRamps, type Seen } from '../features/ramps.ts'
import type { Row } from '../features/rows.ts'
import { fitScaler } from '../features/scaler.ts'
import { featureCount } from '../features/window-features.ts'
import { isCamera, type ModelSensor } from '../model-card.ts'
import { sum } from '../../signal/statistics.ts'

/** A labelled measurement, or a stretch of one. */
export interface Example {
  /** Its place in the asset's history. */
  position: number
  group: string | null
  rpm?: number | null
  /** How many of its next rows each row shares samples with. */
  overlap?: number
  /** An index into the classes. */
  label: number
  /** The engineer has put its label right. */
  corrected?: boolean
  rows: Row[]
}

export interface Task {
  target: Target
  classes: (number | string)[]
  sensors: ModelSensor[]
}

export interface LabelledRow {
  row: Row
  label: number
  corrected?: boolean
}

export const labelledRows = (examples: Example[]): LabelledRow[] =>
  examples.flatMap(({ rows, label, corrected }) => rows.map((row) => ({ row, label, corrected })))

export function fitScalers({ sensors }: Task, examples: Example[]) {
  const rows = examples.flatMap((example) => example.rows)
  return sensors.map(({ kind }, sensor) => fitScaler(rows, sensor, featureCount(kind)))
}

export const seenBy = (labelled: LabelledRow[], sensor: number): Seen[] =>
  labelled.flatMap(({ row, label }) => (row[sensor] ? [{ features: row[sensor], label }] : []))

export function fitAllRamps({ sensors, target, classes }: Task, examples: Example[]) {
  const labelled = labelledRows(examples)
  const ordered = target === 'level' ? classes.length : 0
  return sensors.map((sensor, at) =>
    isCamera(sensor) ? null : fitRamps(seenBy(labelled, at), ordered),
  )
}

/**
 * Rare classes count for more, by the square root of their rarity: enough not to be ignored, and
 * not so much that the common level is given away. The weights average 1 over `labelled`.
 */
export function classWeights(labelled: { label: number }[], classes: number): number[] {
  const counts = Array.from({ length: classes }, () => 0)
  for (const { label } of labelled) counts[label]++
  const scale = labelled.length / sum(counts.map(Math.sqrt))
  return counts.map((count) => scale / Math.sqrt(Math.max(1, count)))
}

/** The classes that have several groups. */
export function groupedClasses(examples: { label: unknown; group: string | null }[]) {
  const byClass = [...Map.groupBy(examples, ({ label }) => label)]
  const isGrouped = (members: typeof examples) =>
    new Set(members.map(({ group }) => group)).size > 1
  return new Set(byClass.flatMap(([label, members]) => (isGrouped(members) ? [label] : [])))
}
