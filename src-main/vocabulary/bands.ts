import type { Limits } from './health.ts'

/** What a band of the user's own can be of. As with the engine's bands, velocity listens to the shaft and acceleration to wear. */
export const BAND_QUANTITIES = {
  velocity: { unit: 'mm/s', range: 'low' },
  acceleration: { unit: 'g', range: 'high' },
} as const

export type BandQuantity = keyof typeof BAND_QUANTITIES

/** Orders are multiples of the speed of the sensor's own shaft. */
export const BAND_AXES = ['Hz', 'orders'] as const

/** Of one asset. Each is worked out for every reading, and has a column in the sensors' table. */
export const MOST_BANDS = 96
export const MOST_BANDS_AT_A_SENSOR = 8

/** A stretch of the spectrum that the user has named, whose RMS is an indicator. */
export interface OwnBand {
  name: string
  /** Null is every vibration sensor of the asset, including those that are yet to be read. */
  sensor: string | null
  quantity: BandQuantity
  from: number
  to: number
  axis: (typeof BAND_AXES)[number]
  /** In the quantity's unit. Null leaves it to be judged on its rise. */
  limits: Limits | null
}

/**
 * Such as `velocity:Vane pass`. It holds all that is needed to show the indicator. The type stands for
 * every name, since an open pattern would make each table of indicators an index signature.
 */
export type OwnBandIndicator = `${BandQuantity}:NAME`

export const indicatorOfBand = ({ quantity, name }: OwnBand): OwnBandIndicator =>
  `${quantity}:${name}` as OwnBandIndicator

export const isOwnBand = (indicator: string): indicator is OwnBandIndicator =>
  /^(velocity|acceleration):/.test(indicator)

export const isSameName = (one: string | null, other: string | null) =>
  one?.toLowerCase() === other?.toLowerCase()

/** Those that apply at a sensor. Its own band takes the place of the asset's of the same name. */
export function bandsAt<Band extends OwnBand>(
  bands: Band[],
  sensor: { name: string; kind: string },
): Band[] {
  const own = bands.filter((band) => isSameName(band.sensor, sensor.name))
  const isShared = (band: Band) =>
    band.sensor === null &&
    sensor.kind === 'vibration' &&
    !own.some(({ name }) => isSameName(name, band.name))
  return bands.filter((band) => own.includes(band) || isShared(band))
}

/** Null for orders of an unknown speed. */
export function bandEdgesHz(
  { from, to, axis }: OwnBand,
  shaftHz: number | null,
): [number, number] | null {
  const scale = axis === 'Hz' ? 1 : shaftHz
  return scale ? [from * scale, to * scale] : null
}

export const bandRangeText = ({ from, to, axis }: OwnBand) => `${from}–${to} ${axis}`

export const bandLimitsText = ({ limits, quantity }: OwnBand) =>
  limits
    ? `${limits.map((limit) => limit ?? '–').join(' / ')} ${BAND_QUANTITIES[quantity].unit}`
    : `On its rise in ${quantity}`

/** Why a reading gives a band no value. */
export const BAND_OBSTACLES = {
  values: 'the reading has no waveform or spectrum',
  unit: 'the record is neither an acceleration nor a velocity',
  speed: 'orders need the shaft’s speed',
  high: 'the record does not reach that high',
  low: 'the record does not reach that low',
  narrow: 'the band is too narrow for the record’s resolution',
  samples: 'the record’s samples cannot be used, or are no longer kept',
} as const

export type BandObstacle = keyof typeof BAND_OBSTACLES
