/** The product's words, as plain data that every layer and the screens share. */

export type Level = 0 | 1 | 2 | 3

/** Indexed by level. The actions follow the health-level paper; the deadlines are our own. */
export const LEVELS = [
  { level: 0, name: 'Normal', action: 'No action. Measure as planned.', withinDays: null },
  {
    level: 1,
    name: 'Mild',
    action: 'Plan maintenance for the next stop, within 90 days.',
    withinDays: 90,
  },
  {
    level: 2,
    name: 'Moderate',
    action: 'Repair within 14 days, and measure more often.',
    withinDays: 14,
  },
  { level: 3, name: 'Fault', action: 'Stop the machine and repair it.', withinDays: 0 },
] as const

/** Indexed by level, and told apart with most kinds of colour blindness. Never the only sign. */
export const LEVEL_COLOURS = ['#2a9d78', '#e0b400', '#ee7519', '#d3293d'] as const
export const LEVEL_SYMBOLS = ['circle', 'triangle', 'diamond', 'rect'] as const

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

/** Zone limits A/B, B/C and C/D in mm/s RMS. They are second-hand, so no conformity is claimed. */
export const MACHINE_CLASSES = {
  small: { title: 'Up to 15 kW', edition: 'ISO 10816-1:1995 class I', limits: [0.71, 1.8, 4.5] },
  'medium-rigid': {
    title: '15–300 kW, rigid foundation',
    edition: 'ISO 10816-3:2009 group 2',
    limits: [1.4, 2.8, 4.5],
  },
  'medium-flexible': {
    title: '15–300 kW, flexible foundation',
    edition: 'ISO 10816-3:2009 group 2',
    limits: [2.3, 4.5, 7.1],
  },
  'large-rigid': {
    title: 'Above 300 kW, rigid foundation',
    edition: 'ISO 10816-3:2009 group 1',
    limits: [2.3, 4.5, 7.1],
  },
  'large-flexible': {
    title: 'Above 300 kW, flexible foundation',
    edition: 'ISO 10816-3:2009 group 1',
    limits: [3.5, 7.1, 11],
  },
} as const
export type MachineClass = keyof typeof MACHINE_CLASSES

export type Zone = 'A' | 'B' | 'C' | 'D'

/** The lowest level that each zone allows. */
export const ZONE_LEVELS: Record<Zone, Level> = { A: 0, B: 0, C: 2, D: 3 }

/** Why a waveform cannot be graded. */
export type Flaw = 'flat' | 'clipped' | 'settling'

/** A bearing's fault frequencies, in orders of shaft speed. `bsf` is the spin, not its double. */
export interface FaultOrders {
  bpfo: number
  bpfi: number
  bsf: number
  ftf: number
}

/** The bearings of the Case Western Reserve University rig. Geometry differs between makers. */
export const BEARINGS: Record<string, FaultOrders> = {
  '6203': { bpfo: 3.0531, bpfi: 4.9469, bsf: 1.9938, ftf: 0.3816 },
  '6205': { bpfo: 3.5848, bpfi: 5.4152, bsf: 2.3567, ftf: 0.3983 },
}

export const TARGETS = ['level', 'condition'] as const
export type Target = (typeof TARGETS)[number]

export const METHODS = ['joint', 'spectral'] as const
export type Method = (typeof METHODS)[number]

export const OPTIMIZERS = ['adam', 'sgd', 'adadelta'] as const
export type Optimizer = (typeof OPTIMIZERS)[number]

export const ENGINES = ['onnx', 'tensorflow'] as const
export type Engine = (typeof ENGINES)[number]

export const CLUSTER_METHODS = ['baseline', 'plain'] as const
export type ClusterMethod = (typeof CLUSTER_METHODS)[number]

/** One sensor's record. */
export interface Waveform {
  sensor: string
  kind: WaveformKind
  unit: Unit
  rateHz: number
  samples: Float32Array
}

/** One thermal picture, row by row from the top left, in hundredths of a kelvin. */
export interface Frame {
  sensor: string
  width: number
  height: number
  centikelvin: Uint16Array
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

/** What the user states about files that do not say it themselves. */
export interface Reading {
  rateHz?: number
  /** When given, only these channels are read. `source` is a name, a `*` pattern or a number. */
  channels?: { source: string; name: string; kind: WaveformKind; unit: Unit }[]
}
