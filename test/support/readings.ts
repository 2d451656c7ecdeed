import { START } from './histories.ts'

export const minute = (count) => START + 60_000 * count

const UNSTATED = { spaced: false, file: null, rpm: null, load: null, group: null }

export const velocity = (sensor, value) => ({ sensor, kind: 'vibration', unit: 'mm/s', value })

/** A measurement of overall values. */
export const overall = (time, values, facts = {}) => ({
  ...UNSTATED,
  time,
  waveforms: [],
  frames: [],
  values,
  ...facts,
})

/** A spectrum of 400 lines, 2.5 Hz apart, with one line of `rms` at 25 Hz. */
export function spectrum(sensor, rms, unit = 'mm/s') {
  const amplitudes = new Float32Array(400)
  amplitudes[10] = rms
  return { sensor, kind: 'vibration', unit, firstHz: 0, stepHz: 2.5, noiseBandwidth: 1, amplitudes }
}

/** A log of velocities. `columns` has each sensor's values, row by row. */
export const logChunk = (times, columns, facts = {}) => ({
  file: 'log.csv',
  importId: null,
  group: null,
  times: Float64Array.from(times),
  columns: Object.entries(columns).map(([sensor, values]) => ({
    ...velocity(sensor, 0),
    values: Float64Array.from(values),
  })),
  ...facts,
})
