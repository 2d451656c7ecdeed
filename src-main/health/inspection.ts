import type { Indicator } from '../vocabulary.ts'
import { nearestState } from './baseline.ts'
import type { Inspection, SensorReading } from './reading.ts'
import type { Pace } from './pace.ts'
import type { SensorState } from './sensor-state.ts'

/** While nothing moves, a recording is inspected once in this many readings, or this often. */
const EVERY = { readings: 30, ms: 3_600_000 }

const WATCHED: Indicator[] = ['acceleration', 'rms', 'velocity', 'envelope', 'temperature']

/** A change of a fifth in an amplitude, or of one kelvin, is a move. */
const positionsOf = ({ indicators }: SensorReading) =>
  WATCHED.map((name) => {
    const value = indicators[name] ?? 0
    return name === 'temperature' ? value : Math.log(value + 1e-12) / Math.log(1.2)
  })

/** The reading's findings or its warming, or those of a recent reading that was just like it. */
export function inspect(
  state: SensorState,
  reading: SensorReading,
  pace: Pace,
  measurementId: number,
): Inspection | null {
  if (!reading.inspect) return null
  const last = state.inspection
  const seen = positionsOf(reading)
  const isRecent =
    last &&
    !pace.isPortable &&
    ++last.age < EVERY.readings &&
    (reading.time ?? 0) - (last.time ?? 0) < EVERY.ms &&
    seen.every((position, at) => Math.abs(position - last.seen[at]) < 1)
  // Each reading that counts towards a new level must show it for itself.
  const { level, confirmed, recent } = state.held
  const isSettled = level === confirmed && (recent[0]?.level ?? 0) <= level
  if (isRecent && isSettled) return last.result

  const result = reading.inspect(baselineIdOf(state, reading))
  state.inspection = { result, measurementId, time: reading.time, age: 0, seen }
  return result
}

/** The measurement that shows the healthy machine nearest to this reading's speed and load. */
export const baselineIdOf = ({ baseline }: SensorState, { duty }: SensorReading) =>
  nearestState(baseline, duty).state?.exampleId ?? null

/** What the engineer teaches by calling a reading normal. */
export const namesOf = ({ findings, impactRate }: Inspection): string[] => [
  ...findings.map(({ fault }) => fault),
  ...(impactRate ? ['impacts'] : []),
]

export function without(inspection: Inspection, names: string[]): Inspection {
  if (names.length === 0) return inspection
  return {
    ...inspection,
    findings: inspection.findings.filter(({ fault }) => !names.includes(fault)),
    impactRate: names.includes('impacts') ? null : inspection.impactRate,
  }
}
