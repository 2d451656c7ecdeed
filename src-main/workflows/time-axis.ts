import type { Measurement } from '../history/measurements.ts'

export interface TimeAxis {
  /** With `date`, positions are milliseconds since 1970 UTC. */
  kind: 'date' | 'elapsed' | 'order'
  title: string
  positions: number[]
}

const ELAPSED_UNITS = [
  { name: 'days', ms: 86_400_000 },
  { name: 'h', ms: 3_600_000 },
  { name: 'min', ms: 60_000 },
  { name: 's', ms: 1000 },
]

/** The horizontal axis of a trend. It shows dates only where every one of them is real. */
export function timeAxis(measurements: Pick<Measurement, 'time' | 'spaced'>[]): TimeAxis {
  const times = measurements.flatMap(({ time }) => time ?? [])
  if (times.length < measurements.length) {
    const positions = measurements.map((_, at) => at + 1)
    return { kind: 'order', title: 'Measurement, in order (undated)', positions }
  }
  if (!measurements.some(({ spaced }) => spaced)) {
    return { kind: 'date', title: 'Date and time', positions: times }
  }
  const span = times.at(-1)! - times[0]
  const unit = ELAPSED_UNITS.find(({ ms }) => span >= 3 * ms) ?? ELAPSED_UNITS.at(-1)!
  const positions = times.map((time) => (time - times[0]) / unit.ms)
  return { kind: 'elapsed', title: `Time since the first measurement (${unit.name})`, positions }
}
