import { boxStatistics, ZERO_CELSIUS_K } from '../vocabulary.ts'
import type {
  Box,
  Corrections,
  CountScale,
  Frame,
  FrameStatistics,
  Thermogram,
} from '../vocabulary.ts'
import type { LinearScale, PlanckScale, RadiometricFrame } from '../vocabulary.ts'

type Planck = Pick<PlanckScale, 'r1' | 'r2' | 'b' | 'f' | 'o'>

/** Planck's law at 10 µm, the middle of an uncooled camera's band. */
const LONG_WAVE: Planck = { r1: 1, r2: 1, b: 1438.8, f: 1, o: 0 }

/** Each pixel's temperature. NaN marks a pixel that has none. */
export function celsiusOf({ counts, scale }: RadiometricFrame): Float32Array {
  let [least, most] = [65_535, 0]
  for (let at = 0; at < counts.length; at++) {
    if (counts[at] < least) least = counts[at]
    if (counts[at] > most) most = counts[at]
  }
  // A frame holds far fewer different counts than pixels.
  const convert = countConverter(scale)
  const byCount = new Float32Array(Math.max(0, most - least + 1))
  for (let count = least; count <= most; count++) {
    byCount[count - least] = count === 0 ? NaN : convert(count)
  }
  const celsius = new Float32Array(counts.length)
  for (let at = 0; at < counts.length; at++) celsius[at] = byCount[counts[at] - least]
  return celsius
}

/** Null for a palette picture, and where no pixel in the box has a temperature. */
export function frameStatistics(frame: Frame, box?: Box): FrameStatistics | null {
  return 'counts' in frame ? boxStatistics(celsiusOf(frame), frame.width, box) : null
}

export function thermogramOf(frame: Frame): Thermogram {
  const { width, height } = frame
  return 'counts' in frame
    ? { width, height, celsius: celsiusOf(frame) }
    : { width, height, rgb: frame.rgb }
}

/** A linear scale changes only once the camera's own emissivity and the reflection are stated. */
export function correctScale(scale: CountScale, corrections: Corrections): CountScale {
  const { cameraEmissivity, ...conditions } = corrections
  if (scale.law === 'planck') {
    return { ...scale, conditions: { ...scale.conditions, ...conditions } }
  }
  const { emissivity, reflectedC } = conditions
  if (!cameraEmissivity || !emissivity || reflectedC === undefined) return scale
  return { ...scale, surface: { cameraEmissivity, emissivity, reflectedC } }
}

/** What a scale takes the surface to be. Empty for finished temperatures that nobody corrected. */
export const surfaceOf = (scale: CountScale): Partial<NonNullable<LinearScale['surface']>> =>
  scale.law === 'planck' ? { emissivity: scale.conditions.emissivity } : (scale.surface ?? {})

/**
 * The scale at the emissivity of another frame of the same surface. What only one of two frames with
 * finished temperatures states, such as the camera's setting, is taken to hold for both.
 */
export function atEmissivityOf(scale: CountScale, other: ReturnType<typeof surfaceOf>): CountScale {
  const { emissivity } = other
  if (scale.law === 'planck') return emissivity ? correctScale(scale, { emissivity }) : scale
  const { surface, ...recorded } = scale
  return correctScale(recorded, { ...other, ...surface, emissivity })
}

const countConverter = (scale: CountScale) =>
  scale.law === 'planck' ? planckConverter(scale) : linearConverter(scale)

function linearConverter({ kelvinPerCount, kelvinAtZero, surface }: LinearScale) {
  const shownC = (count: number) => count * kelvinPerCount + kelvinAtZero - ZERO_CELSIUS_K
  if (!surface) return shownC
  const reflected = signalAt(LONG_WAVE, surface.reflectedC)
  const gain = surface.cameraEmissivity / surface.emissivity
  return (count: number) =>
    celsiusAt(LONG_WAVE, reflected + gain * (signalAt(LONG_WAVE, shownC(count)) - reflected))
}

/** Takes away what the air, a window and the reflection add (Minkina and Dudzik, 2009). */
function planckConverter(scale: PlanckScale) {
  const { emissivity, reflectedC, airC, windowTransmission, windowC } = scale.conditions
  const air = airTransmission(scale)
  const gain = 1 / (emissivity * air * windowTransmission)
  const stray =
    ((1 - air) / (emissivity * air)) * signalAt(scale, airC) +
    (1 - windowTransmission) * gain * signalAt(scale, windowC) +
    ((1 - emissivity) / emissivity) * signalAt(scale, reflectedC)
  return (count: number) => (air > 0 ? celsiusAt(scale, gain * count - stray) : NaN)
}

/** Taken once over the whole distance, as FLIR's own software does. */
function airTransmission({ atmosphere, conditions }: PlanckScale): number {
  const { x, alpha1, alpha2, beta1, beta2 } = atmosphere
  const { distanceM, humidity, airC } = conditions
  const water =
    humidity * Math.exp(1.5587 + 0.06939 * airC - 0.00027816 * airC ** 2 + 6.8455e-7 * airC ** 3)
  const passed = (alpha: number, beta: number) =>
    Math.exp(-Math.sqrt(distanceM) * (alpha + beta * Math.sqrt(water)))
  return x * passed(alpha1, beta1) + (1 - x) * passed(alpha2, beta2)
}

function signalAt({ r1, r2, b, f, o }: Planck, celsius: number): number {
  return r1 / (r2 * (Math.exp(b / (celsius + ZERO_CELSIUS_K)) - f)) - o
}

function celsiusAt({ r1, r2, b, f, o }: Planck, signal: number): number {
  const kelvin = b / Math.log(r1 / (r2 * (signal + o)) + f)
  return signal + o > 0 && kelvin > 0 && kelvin < Infinity ? kelvin - ZERO_CELSIUS_K : NaN
}
