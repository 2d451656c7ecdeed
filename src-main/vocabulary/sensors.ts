import type { Scaling, WindowName } from './analysis.ts'
import type { Frame, FrameReading } from './thermal.ts'

/** The kinds that record a series of samples rather than a picture. */
export const WAVEFORM_KINDS = [
  'vibration',
  'sound',
  'temperature',
  'speed',
  'load',
  'current',
  'displacement',
] as const
export type WaveformKind = (typeof WAVEFORM_KINDS)[number]

export const SENSOR_KINDS = [...WAVEFORM_KINDS, 'thermal'] as const
export type SensorKind = (typeof SENSOR_KINDS)[number]

/**
 * `toSi` multiplies a value into its quantity's base unit, so two units convert when they share a
 * `quantity`. `zero` is what it reads at the base unit's zero. `kind` is the sensor kind that the
 * unit implies, if any.
 */
export const UNITS = {
  g: { kind: 'vibration', quantity: 'acceleration', toSi: 9.80665 },
  mg: { kind: 'vibration', quantity: 'acceleration', toSi: 0.00980665 },
  'm/s²': { kind: 'vibration', quantity: 'acceleration', toSi: 1 },
  'mm/s²': { kind: 'vibration', quantity: 'acceleration', toSi: 0.001 },
  'mm/s': { kind: 'vibration', quantity: 'velocity', toSi: 0.001 },
  'in/s': { kind: 'vibration', quantity: 'velocity', toSi: 0.0254 },
  'm/s': { kind: 'vibration', quantity: 'velocity', toSi: 1 },
  µm: { kind: 'displacement', quantity: 'displacement', toSi: 1e-6 },
  mil: { kind: 'displacement', quantity: 'displacement', toSi: 25.4e-6 },
  A: { kind: 'current', quantity: 'current', toSi: 1 },
  Pa: { kind: 'sound', quantity: 'pressure', toSi: 1 },
  '°C': { kind: 'temperature', quantity: 'temperature', toSi: 1 },
  '°F': { kind: 'temperature', quantity: 'temperature', toSi: 5 / 9, zero: 32 },
  rpm: { kind: 'speed', quantity: 'speed', toSi: 1 },
  /** A drive's frequency, which gives the shaft's speed only with the motor's poles and slip. */
  Hz: { kind: 'speed', quantity: 'frequency', toSi: 1 },
  '%': { kind: 'load', quantity: 'load', toSi: 1 },
  V: { kind: null, quantity: 'voltage', toSi: 1 },
  mV: { kind: null, quantity: 'voltage', toSi: 0.001 },
  unknown: { kind: null, quantity: 'unknown', toSi: 1 },
} as const
export type Unit = keyof typeof UNITS

/** What multiplies an amplitude in `from` into `to`, or null where they measure different things. */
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

/** Two rates this close are the same rate, written to different precision. */
export const SAME_RATE = 1e-3

/** A rate that is worked out from a time column differs by less from one file to the next. */
export const isSimilarRate = (hz: number, otherHz: number) => Math.abs(hz / otherHz - 1) < 0.01

/** What an instrument may report as one number, with the unit that it is stored in. */
export const OVERALL_UNITS = {
  velocity: 'mm/s',
  acceleration: 'g',
  /** The peak acceleration. */
  impacts: 'g',
  displacement: 'µm',
  temperature: '°C',
  current: 'A',
  /** Of anything else, in the sensor's own unit. */
  rms: null,
  /** No value, but a mark that the meter was over its range. */
  overRange: null,
} as const

export type OverallIndicator = keyof typeof OVERALL_UNITS

export const OVERALL_TITLES: Record<OverallIndicator, string> = {
  velocity: 'velocity RMS',
  acceleration: 'acceleration RMS',
  impacts: 'peak acceleration',
  displacement: 'displacement RMS',
  temperature: 'temperature',
  current: 'current',
  rms: 'value',
  overRange: 'over-range mark',
}

/** One number from a log, a message or the keyboard. A sensor may give several at a time. */
export interface OverallValue {
  sensor: string
  /** The meter gave no number, so the value means nothing. */
  isOverRange?: boolean
  kind: WaveformKind
  unit: Unit
  value: number
  /** Otherwise a vibration is an RMS. */
  isPeak?: boolean
}

/** A spectrum that an instrument worked out. Line k lies at `firstHz` + k × `stepHz`. */
export interface Spectrum {
  sensor: string
  kind: WaveformKind
  unit: Unit
  firstHz: number
  stepHz: number
  /** A sine reads its RMS. */
  amplitudes: Float32Array
  /** Of the window, in lines (1.5 for Hann): the sum of the squared lines over it is the power. */
  noiseBandwidth: number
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
  values?: OverallValue[]
  spectra?: Spectrum[]
  /** A variable-speed drive's frequency, which follows the speed but is not the shaft's. */
  driveHz?: number | null
}

export const countReadings = ({ waveforms, frames, values = [], spectra = [] }: Capture) =>
  waveforms.length + frames.length + values.length + spectra.length

/** A source's clock may be this far ahead of the laptop's, and still be believed. */
export const CLOCK_AHEAD_MS = 5 * 60_000

/** A clock that was never set, or was reset, runs on from 1970, 1980 or 2000. */
export const isUnsetClock = (time: number) => time < Date.UTC(2001, 0)

/** Readings of different sensors this close together are one visit, and so one measurement. */
export const VISIT_MS = 30 * 60_000

export const DATE_ORDERS = ['day-first', 'month-first'] as const
export type DateOrder = (typeof DATE_ORDERS)[number]

/** What the user states about files that do not say it themselves. */
export interface Reading {
  frames?: FrameReading
  rateHz?: number
  /** It settles dates such as 03/04/2024. */
  dateOrder?: DateOrder
  /** Of a spectrum. */
  scaling?: Scaling
  window?: WindowName
  /** An import cuts each recording into measurements this long. */
  splitSeconds?: number
  /** How far apart a frame and waveforms may lie, and still be imported as one measurement. */
  pairWithinSeconds?: number
  /** Of every channel in order, for units such as V that do not imply one. */
  kinds?: WaveformKind[]
  /** When given, only these channels are read. `source` is a name, a `*` pattern or a number. */
  channels?: { source: string; name: string; kind: WaveformKind; unit: Unit }[]
}
