import { largest, range } from '../../signal/statistics.ts'

/** One window of one measurement: each sensor's features, or null where it is absent. */
export type Row = (Float32Array | null)[]

/** Lines up the sensors' [windows, features] arrays, whose `sizes` are features a window. */
export function toRows(bySensor: (Float32Array | null)[], sizes: number[]): Row[] {
  const counts = bySensor.map((features, sensor) => (features?.length ?? 0) / sizes[sensor])
  const windows = largest(counts)
  return range(windows).map((window) =>
    bySensor.map((features, sensor) => {
      const own = Math.floor((window * counts[sensor]) / windows)
      return features && features.subarray(own * sizes[sensor], (own + 1) * sizes[sensor])
    }),
  )
}

export const isComplete = (row: Row) => row.every((features) => features !== null)

export const isEmpty = (row: Row) => row.every((features) => features === null)

export const withoutSensors = (row: Row, absent: (sensor: number) => boolean): Row =>
  row.map((features, sensor) => (absent(sensor) ? null : features))

/** One sensor's features, from the rows that have it. */
export const featuresOf = (rows: Row[], sensor: number) =>
  rows.flatMap((row) => (row[sensor] ? [row[sensor]] : []))
