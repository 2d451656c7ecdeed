import { createRequire } from 'node:module'
import { UserError } from '../../user-error.ts'
import { CENTIKELVIN, ZERO_CELSIUS_K } from '../../vocabulary.ts'
import type { PaletteFrame, RadiometricFrame, TemperatureUnit } from '../../vocabulary.ts'
import { damaged, undecodable } from '../file.ts'

/** What each format's reader gives. */
export interface Shot {
  picture: Omit<RadiometricFrame, 'sensor'> | Omit<PaletteFrame, 'sensor'>
  time: number | null
  format: string
}

export interface Size {
  width: number
  height: number
}

/** Four times the largest thermal sensor's, after its maker's fourfold enlargement. */
const MOST_PIXELS = 20e6

/** Above every camera's range. */
const HOTTEST_K = 3276
/** Below every camera's range, and below what a clear sky reads. */
const COLDEST_K = 100

export const EXPORT_INSTEAD =
  'Export it from the camera’s software as a CSV of temperatures, or as a 16-bit TIFF.'

export const unsupported = (what: string, remedy = EXPORT_INSTEAD) =>
  new UserError(`This is ${what}, which Millwright does not read.`, remedy)

interface Decoders {
  'fast-png': typeof import('fast-png')
  'jpeg-js': typeof import('jpeg-js')
  tiff: typeof import('tiff')
}

/** Loads a decoder on its first use, and puts its failures into the user's words. */
export function decodeWith<Name extends keyof Decoders, Result>(
  name: Name,
  work: (decoder: Decoders[Name]) => Result,
): Result {
  const decoder = createRequire(import.meta.url)(name) as Decoders[Name]
  try {
    return work(decoder)
  } catch (error) {
    if (error instanceof UserError) throw error
    const { message } = error as Error
    if (!/unsupported/i.test(message)) throw undecodable(error, 'its picture cannot be decoded')
    throw unsupported(`a picture of an unusual kind (${message})`)
  }
}

/** To be called before any pixel is decoded. */
export function checkSize({ width, height }: Size): void {
  if (!(width > 0 && height > 0)) throw damaged('its picture has no size')
  if (width * height <= MOST_PIXELS) return
  throw new UserError(
    `The picture has ${width}×${height} pixels, and the limit is ${MOST_PIXELS / 1e6} million.`,
    'Export it at the size of the camera’s sensor.',
  )
}

/** Copies `count` 16-bit words from the start of `bytes`. */
export function wordsOf(bytes: Buffer, count: number, order: 'LE' | 'BE'): Uint16Array {
  if (bytes.length < 2 * count) throw damaged('it ends within a picture')
  const copy = new Uint8Array(bytes.subarray(0, 2 * count))
  if (order === 'BE') Buffer.from(copy.buffer).swap16()
  return new Uint16Array(copy.buffer)
}

/** From grey or colour samples, with or without alpha, of which `white` is the largest. */
export function rgbOf(samples: ArrayLike<number>, channels: number, white = 255): Uint8Array {
  const rgb = new Uint8Array((3 * samples.length) / channels)
  const step = channels < 3 ? 0 : 1
  for (let at = 0, from = 0; at < rgb.length; at += 3, from += channels) {
    for (let part = 0; part < 3; part++) {
      rgb[at + part] = (255 * samples[from + step * part]) / white
    }
  }
  return rgb
}

const TO_KELVIN: Record<TemperatureUnit, (value: number) => number> = {
  '°C': (value) => value + ZERO_CELSIUS_K,
  '°F': (value) => (value - 32) / 1.8 + ZERO_CELSIUS_K,
  K: (value) => value,
}

/** Finished temperatures as counts of 0.01 K, or of 0.05 K above 382 °C. NaN stays without one. */
export function countsOf(values: ArrayLike<number>, unit: TemperatureUnit | undefined) {
  if (!unit) {
    throw new UserError(
      'This is a grid of temperatures, but it does not say whether they are in °C, °F or K.',
      'State the unit of the temperatures (--temperature-unit C).',
    )
  }
  const kelvin = Float64Array.from(values, TO_KELVIN[unit])
  const stray = kelvin.findIndex((value) => value < COLDEST_K || value > HOTTEST_K)
  if (stray >= 0) {
    throw new UserError(
      `It holds ${values[stray]} ${unit}, which no thermal camera measures.`,
      'Check the unit, and export temperatures rather than raw counts.',
    )
  }
  const isHot = kelvin.some((value) => value > 65_535 * CENTIKELVIN.kelvinPerCount)
  const scale = isHot ? { ...CENTIKELVIN, kelvinPerCount: 0.05 } : CENTIKELVIN
  const counts = Uint16Array.from(kelvin, (value) => Math.round(value / scale.kelvinPerCount))
  return { counts, scale }
}

/** Counts from absolute zero. Their middle value shows whether the step can be the right one. */
export function scaled(counts: Uint16Array, kelvinPerCount: number | undefined) {
  if (!kelvinPerCount) {
    throw new UserError(
      'This is a 16-bit picture, but it does not say what temperature a count stands for.',
      'State the kelvin per count from the camera’s manual: often 0.01 or 0.04 (--kelvin-per-count K).',
    )
  }
  const middleK = counts.toSorted()[counts.length >> 1] * kelvinPerCount
  if (middleK > 0 && (middleK < 2 * COLDEST_K || middleK > HOTTEST_K / 2)) {
    throw new UserError(
      `At ${kelvinPerCount} K a count, the picture would be around ${Math.round(middleK - ZERO_CELSIUS_K)} °C.`,
      'Check the kelvin per count, and that the camera was set to give temperatures.',
    )
  }
  return { counts, scale: { ...CENTIKELVIN, kelvinPerCount } }
}

/** Cameras whose clock was never set count from the first day of 2000 or earlier. */
export const fromSetClock = (time: number | null) =>
  time !== null && time >= Date.UTC(2001, 0) && time < Date.UTC(2100, 0) ? time : null
