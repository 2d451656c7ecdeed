/** Below this share of its running level, a sensor is quiet: stopped, or broken. */
const QUIET_SHARE = 0.1

export interface Vibration {
  rpm: number | null
  /** By sensor. */
  rms: Record<string, number>
}

/** Sensors that read far below `running`. Vibration falls with speed, so that is allowed. */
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
