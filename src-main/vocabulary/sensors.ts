import type { Frame, FrameReading } from './thermal.ts'

export const SENSOR_KINDS = ['vibration', 'sound', 'thermal', 'temperature', 'speed'] as const
export type SensorKind = (typeof SENSOR_KINDS)[number]

/** The kinds that record a series of samples rather than a picture. */
export const WAVEFORM_KINDS = ['vibration', 'sound', 'temperature', 'speed'] as const
export type WaveformKind = (typeof WAVEFORM_KINDS)[number]

/**
 * `toSi` multiplies a value into its quantity's base unit, so two units convert when they share a
 * `quantity`. `kind` is the sensor kind that the unit implies, if any.
 */
export const UNITS = {
  g: { kind: 'vibration', quantity: 'acceleration', toSi: 9.80665 },
  'm/s²': { kind: 'vibration', quantity: 'acceleration', toSi: 1 },
  'mm/s²': { kind: 'vibration', quantity: 'acceleration', toSi: 0.001 },
  'mm/s': { kind: 'vibration', quantity: 'velocity', toSi: 0.001 },
  'in/s': { kind: 'vibration', quantity: 'velocity', toSi: 0.0254 },
  'm/s': { kind: 'vibration', quantity: 'velocity', toSi: 1 },
  Pa: { kind: 'sound', quantity: 'pressure', toSi: 1 },
  '°C': { kind: 'temperature', quantity: 'temperature', toSi: 1 },
  rpm: { kind: 'speed', quantity: 'speed', toSi: 1 },
  V: { kind: null, quantity: 'voltage', toSi: 1 },
  mV: { kind: null, quantity: 'voltage', toSi: 0.001 },
  unknown: { kind: null, quantity: 'unknown', toSi: 1 },
} as const
export type Unit = keyof typeof UNITS

/** What multiplies a value in `from` into `to`, or null where they measure different things. */
export function unitFactor(from: Unit, to: Unit): number | null {
  return UNITS[from].quantity === UNITS[to].quantity ? UNITS[from].toSi / UNITS[to].toSi : null
}

/** Why a waveform cannot be graded. */
export type Flaw = 'flat' | 'clipped' | 'settling'

/** One sensor's record. */
export interface Waveform {
  sensor: string
  kind: WaveformKind
  unit: Unit
  rateHz: number
  samples: Float32Array
}

/** What an asset's sensors recorded at one time. */
export interface Capture {
  /** Milliseconds since 1970 UTC, or null where no believable time is known. */
  time: number | null
  rpm: number | null
  /** In whatever measure the plant uses; only differences between measurements matter. */
  load: number | null
  waveforms: Waveform[]
  frames: Frame[]
}

export const DATE_ORDERS = ['day-first', 'month-first'] as const
export type DateOrder = (typeof DATE_ORDERS)[number]

/** What the user states about files that do not say it themselves. */
export interface Reading {
  frames?: FrameReading
  rateHz?: number
  /** It settles dates such as 03/04/2024. */
  dateOrder?: DateOrder
  /** An import cuts each recording into measurements this long. */
  splitSeconds?: number
  /** How far apart a frame and waveforms may lie, and still be imported as one measurement. */
  pairWithinSeconds?: number
  /** Of every channel in order, for units such as V that do not imply one. */
  kinds?: WaveformKind[]
  /** When given, only these channels are read. `source` is a name, a `*` pattern or a number. */
  channels?: { source: string; name: string; kind: WaveformKind; unit: Unit }[]
}
