import { DAY_MS, type AlarmLimits, type SensorProblem } from '../vocabulary.ts'
import { fromScale, type Comparison } from './compare.ts'
import { hold, newHeld } from './persistence.ts'
import type { SensorReading } from './reading.ts'
import type { SensorState } from './sensor-state.ts'

/** Even a coarse sensor's value moves within this many readings and days. A standby's need not. */
const STUCK = { readings: 24, runningDays: 7, stoppedDays: 30 }

/** A sensor is silent after this many of its longest gaps, and this much more. */
const SILENT = { gaps: 2.5, graceMs: DAY_MS, fewestReadings: 3 }

/** Whether an overall value of vibration has been exactly the same for too long. */
export function isStuck(state: SensorState, reading: SensorReading, isStopped: boolean): boolean {
  const { velocity, acceleration } = reading.indicators
  if (reading.span || reading.inspect || (velocity ?? acceleration) === undefined) return false
  const value = (velocity ?? 0) + (acceleration ?? 0)
  if (state.unchanged?.value !== value) state.unchanged = { value, count: 0, since: reading.time }
  const days = ((reading.time ?? 0) - (state.unchanged.since ?? Infinity)) / DAY_MS
  const enough = isStopped ? STUCK.stoppedDays : STUCK.runningDays
  return ++state.unchanged.count >= STUCK.readings && days > enough
}

/** No weather is colder than `coldestC`, and a part that is usually above `warmC` is not at exactly 0 °C. */
const PROBE = { coldestC: -70, warmC: 25 }

export function isDeadProbe(
  { indicators: { temperature } }: SensorReading,
  [own]: Comparison[],
): boolean {
  if (temperature === undefined || !own?.expectation) return false
  const usualC = fromScale(own, own.expectation.mean)
  return usualC > PROBE.warmC && (temperature === 0 || temperature < PROBE.coldestC)
}

/** Whether a sensor that had a rhythm has missed its turn several times by `time`. */
export function isSilent({ rhythm, readings }: SensorState, time: number | null): boolean {
  if (time === null || rhythm.time === null || readings < SILENT.fewestReadings) return false
  return time - rhythm.time > SILENT.gaps * rhythm.longestGapMs + SILENT.graceMs
}

/** A problem takes as long to count, and to clear, as a level does. */
export function noteProblem(
  state: SensorState,
  kind: SensorProblem | null,
  { time, isAlone }: { time: number | null; isAlone: boolean },
  limits: AlarmLimits,
): void {
  if (!kind && !state.problem) return
  // The readings before it were sound.
  const calm = [0, 0].map(() => ({ level: 0 as const, time }))
  state.problem ??= { kind: kind!, held: { ...newHeld(), recent: calm } }
  const isBack = state.problem.kind === 'silent' && !kind
  state.problem.kind = kind ?? state.problem.kind
  const level = kind ? 1 : 0
  const { held } = state.problem
  hold(held, { level, eased: level, time, isAlone: isAlone || isBack, floor: 0 }, limits)
  if (held.level === 0 && held.recent.every((one) => one.level === 0)) state.problem = null
}

/** Clipping that comes with a raised level is part of that problem, and not one of its own. */
export function failureOf({ problem, held }: SensorState): SensorProblem | null {
  if (!problem?.held.level) return null
  return problem.kind === 'clipped' && held.level > 0 ? null : problem.kind
}
