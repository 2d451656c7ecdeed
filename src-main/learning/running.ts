import { UNITS, type Unit } from '../vocabulary.ts'
import { largest, median } from '../signal/statistics.ts'

/** Below this share of its running level, a sensor is quiet: stopped, or broken. */
const QUIET_SHARE = 0.1

/** Below this share a machine may be idling or stopped, which clears no level and no alarm. */
export const IDLING_SHARE = 0.3

/** No running machine that is worth monitoring is smoother than 0.03 g or 0.15 mm/s, in SI units. */
const IDLE: Record<string, number | undefined> = { acceleration: 0.3, velocity: 0.00015 }

/** In other units, only a step this large is a start-up rather than a breakdown. */
const START_UP_RATIO = 30

/** Enough measurements for a median to ignore two odd ones. */
const FIRST_FEW = 5

export interface Vibration {
  rpm: number | null
  /** By sensor. */
  rms: Record<string, number>
}

/** Sensors that read below `share` of `running`. Vibration falls with speed, so that is allowed. */
export function quietSensors(now: Vibration, running: Vibration, share = QUIET_SHARE): string[] {
  const slowdown = now.rpm && running.rpm ? Math.min(1, now.rpm / running.rpm) ** 2 : 1
  return Object.keys(now.rms).filter(
    (sensor) => now.rms[sensor] < share * slowdown * (running.rms[sensor] ?? 0),
  )
}

export function isAllQuiet(now: Vibration, running: Vibration, share = QUIET_SHARE): boolean {
  const quiet = quietSensors(now, running, share).length
  return quiet > 0 && quiet === Object.keys(now.rms).length
}

/** Its speed is zero, or all its vibration is quiet. One quiet sensor among live ones is broken. */
export const isStopped = (now: Vibration, running: Vibration) =>
  now.rpm === 0 || isAllQuiet(now, running)

/** Each sensor's median over its first few records. */
export function typicalVibration(series: readonly Vibration[], count = FIRST_FEW): Vibration {
  const firstValues = new Map<string, number[]>()
  for (const { rms } of series) {
    for (const sensor in rms) {
      if (!firstValues.has(sensor)) firstValues.set(sensor, [])
      const values = firstValues.get(sensor)!
      if (values.length < count) values.push(rms[sensor])
    }
  }
  const speeds = series.slice(0, count).flatMap(({ rpm }) => (rpm ? [rpm] : []))
  return {
    rpm: speeds.length > 0 ? median(speeds) : null,
    rms: Object.fromEntries([...firstValues].map(([sensor, values]) => [sensor, median(values)])),
  }
}

/**
 * What each sensor reads when the machine runs: its first records, unless those were taken at a
 * stop or before it was connected. That shows as an implausibly still start, and then a sudden step
 * to ten times as much. A `measuredSpeed` says that the shaft did turn, so it takes more to overrule.
 */
export function runningVibration(
  series: readonly Vibration[],
  sensors: { name: string; unit: Unit }[],
  { measuredSpeed }: { measuredSpeed: boolean },
): Vibration & { silentAtFirst: string[] } {
  const turning = series.filter(({ rpm }) => rpm !== 0)
  const start = typicalVibration(turning)
  const live = sensors.filter(({ name }) => name in start.rms)
  const steps = live.flatMap(({ name, unit }) => {
    const values = turning.flatMap(({ rms }) => rms[name] ?? [])
    const [first, after] = [start.rms[name], levelAfterStep(values, start.rms[name])]
    const idle = IDLE[UNITS[unit].quantity]
    const still = idle
      ? first * UNITS[unit].toSi < (measuredSpeed ? idle / 3 : idle)
      : after > START_UP_RATIO * first
    return still && after > first ? [{ name, unit, first, after }] : []
  })
  // One sensor's step is damage, unless it only caught up with a like sensor that was live.
  const silent = steps.filter(({ unit, first }) => {
    const alike = live.filter((other) => other.unit === unit).map(({ name }) => start.rms[name])
    return steps.length === live.length || first < QUIET_SHARE * largest(alike)
  })
  for (const { name, after } of silent) start.rms[name] = after
  return { ...start, silentAtFirst: silent.map(({ name }) => name) }
}

/** The level after a sudden tenfold step up from `first`, or `first` where there is no such step. */
function levelAfterStep(values: number[], first: number): number {
  const isLoud = (value: number) => QUIET_SHARE * value > first
  const step = values.findIndex(isLoud)
  const sudden = step >= 0 && (step < 3 || values[step - 3] < 2 * first)
  return sudden ? median(values.filter(isLoud).slice(0, FIRST_FEW)) : first
}
