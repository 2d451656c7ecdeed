import { largest, median } from './statistics.ts'

/** Below this share of its running level, a sensor is quiet: stopped, or broken. */
const QUIET_SHARE = 0.1

/** No running machine that is worth monitoring is smoother than this, in m/s² (0.03 g). */
const IDLE_ACCELERATION = 0.3

/** Where the unit is unknown, only a step this large is a start-up rather than a breakdown. */
const START_UP_RATIO = 30

/** Enough measurements for a median to ignore two odd ones. */
const FIRST_FEW = 5

export interface Vibration {
  rpm: number | null
  /** By sensor. */
  rms: Record<string, number>
}

/** Sensors that read below a tenth of `running`. Vibration falls with speed, so that is allowed. */
export function quietSensors(now: Vibration, running: Vibration): string[] {
  const slowdown = now.rpm && running.rpm ? Math.min(1, now.rpm / running.rpm) ** 2 : 1
  return Object.keys(now.rms).filter(
    (sensor) => now.rms[sensor] < QUIET_SHARE * slowdown * (running.rms[sensor] ?? 0),
  )
}

/** Its speed is zero, or all its vibration is quiet. One quiet sensor among live ones is broken. */
export function isStopped(now: Vibration, running: Vibration): boolean {
  const quiet = quietSensors(now, running).length
  return now.rpm === 0 || (quiet > 0 && quiet === Object.keys(now.rms).length)
}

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
 * What the machine reads when it runs: its first measurements, unless recording began at a stop.
 * That shows as an implausibly still start, and then a sudden step to ten times as much.
 * `toAcceleration` gives each sensor's factor to m/s², where it has one.
 */
export function runningVibration(
  series: readonly Vibration[],
  toAcceleration: Record<string, number | null>,
): Vibration {
  const turning = series.filter(({ rpm, rms }) => rpm !== 0 && Object.keys(rms).length > 0)
  const start = typicalVibration(turning)
  const step = turning.findIndex((later) => isStopped(start, { ...later, rpm: null }))
  if (step < 0) return start

  const rise = ({ rms }: Vibration) =>
    largest(Object.keys(rms).map((sensor) => rms[sensor] / start.rms[sensor]))
  const loud = typicalVibration(turning.filter((later) => rise(later) > 1 / QUIET_SHARE))
  const sudden = step < 3 || rise(turning[step - 3]) < 2
  const still = Object.entries(start.rms).every(([sensor, rms]) => {
    const factor = toAcceleration[sensor]
    return factor ? rms * factor < IDLE_ACCELERATION : rise(loud) > START_UP_RATIO
  })
  return sudden && still ? loud : start
}
