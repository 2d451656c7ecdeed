import { boxStatistics, type Frame, type FrameFlaw } from '../vocabulary.ts'
import { celsiusOf } from './radiometry.ts'

/** In kelvin, or in levels of brightness. Even an empty room spans more. */
const LEAST_SPAN = { radiometric: 0.3, palette: 4 }
/** A working sensor's noise spans less than this. */
const NOISE_SPAN = { radiometric: 5, palette: 40 }
/** Neighbours differ by √2 mean deviations in pure noise, and by a small part of one in a scene. */
const NOISE_ROUGHNESS = 1.25
/** In mean deviations. Noise spans less, so more means that something small stands out. */
const NOISE_RANGE = 15
/** Fewer pixels cannot tell a scene from noise. */
const LEAST_PIXELS = 256

/** Why a frame shows no scene, or null if it shows one. */
export function frameFlaw(frame: Frame): FrameFlaw | null {
  const kind = 'counts' in frame ? 'radiometric' : 'palette'
  const values = 'counts' in frame ? celsiusOf(frame) : brightnessOf(frame.rgb)
  const statistics = boxStatistics(values, frame.width)
  if (!statistics) return 'garbled'
  const span = statistics.maxC - statistics.minC
  if (span < LEAST_SPAN[kind]) return 'flat'

  let [deviation, roughness, count] = [0, 0, 0]
  for (let at = 1; at < values.length; at++) {
    const step = Math.abs(values[at] - values[at - 1])
    if (Number.isNaN(step)) continue
    deviation += Math.abs(values[at] - statistics.meanC)
    roughness += step
    count++
  }
  if (count < values.length / 4) return 'garbled'
  const isNoise =
    count >= LEAST_PIXELS &&
    roughness > NOISE_ROUGHNESS * deviation &&
    span < (NOISE_RANGE * deviation) / count
  if (!isNoise) return null
  return span < NOISE_SPAN[kind] ? 'flat' : 'garbled'
}

/** From 0 to 255, by the weights of ITU-R BT.601. */
export function brightnessOf(rgb: Uint8Array): Float32Array {
  const brightness = new Float32Array(rgb.length / 3)
  for (let at = 0; at < brightness.length; at++) {
    brightness[at] = 0.299 * rgb[3 * at] + 0.587 * rgb[3 * at + 1] + 0.114 * rgb[3 * at + 2]
  }
  return brightness
}
