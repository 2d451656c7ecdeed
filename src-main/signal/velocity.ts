import { unitFactor, type Waveform } from '../vocabulary.ts'
import { powerOfTwoAtLeast } from './fft.ts'
import { clamp } from './statistics.ts'
import { covering, welch } from './welch.ts'

/** The bands of ISO 10816: the slow one is for shafts below 600 rpm. */
const LOW_HZ = 10
const SLOW_LOW_HZ = 2
const HIGH_HZ = 1000

/** With fewer cycles of a band's lower edge in the record, the window smears lines across it. */
const FEWEST_CYCLES = 4

/** Resolves the slow band's edge well, and keeps a long record's transform small. */
const SEGMENT_SECONDS = 4

/** Hann's main lobe reaches this many times the resolution to each side of a line. */
const HANN_LOBE = 2

/** A shaft that is called 600 rpm may turn this much slower, with slip or on a drive. */
const EDGE_REACH = 0.1

/** In power over the foot of its lobe. A line halfway between two bins has 25 under Hann's window. */
const CLEAR_OF_FOOT = 10

export interface Velocities {
  /** In mm/s over 10–1000 Hz. */
  velocityRms: number | null
  /** In mm/s over 2–1000 Hz, for shafts below 600 rpm. */
  slowVelocityRms: number | null
}

/**
 * Integrates in the spectrum, where an offset or a drift lies outside the band. A value is null
 * unless the unit is an acceleration or a velocity, and the record and its rate cover the band.
 */
export function velocities({ samples, rateHz, unit }: Waveform): Velocities {
  const toAcceleration = unitFactor(unit, 'mm/s²')
  const factor = toAcceleration ?? unitFactor(unit, 'mm/s')
  const covers = (lowHz: number) =>
    rateHz >= 2 * HIGH_HZ && lowHz * samples.length >= FEWEST_CYCLES * rateHz
  if (factor === null || !covers(LOW_HZ)) return { velocityRms: null, slowVelocityRms: null }

  const segments = covering(samples.length, powerOfTwoAtLeast(SEGMENT_SECONDS * rateHz))
  const size = powerOfTwoAtLeast(segments.length)
  const power = welch(samples, segments, { size, remove: 'line' })
  const lines = { power, firstHz: 0, stepHz: rateHz / size }
  function rmsFrom(lowHz: number) {
    const bandHz = widenedToLines(lines, [lowHz, HIGH_HZ], (HANN_LOBE * size) / segments.length)
    return factor! * Math.sqrt(bandPower(power, lines.stepHz, bandHz, toAcceleration !== null))
  }
  return {
    velocityRms: rmsFrom(LOW_HZ),
    slowVelocityRms: covers(SLOW_LOW_HZ) ? rmsFrom(SLOW_LOW_HZ) : null,
  }
}

/**
 * A window spreads a line over `lobeBins` to each side, so an edge at 10 Hz would cut the 1× of 600 rpm
 * in half. This moves each edge out to the foot of a line that stands on it. Noise that only rises
 * towards 0 Hz moves nothing.
 */
export function widenedToLines(
  { power, firstHz, stepHz }: { power: ArrayLike<number>; firstHz: number; stepHz: number },
  [lowHz, highHz]: number[],
  lobeBins: number,
): [lowHz: number, highHz: number] {
  const lobe = Math.ceil(lobeBins)
  const binAt = (hz: number) => Math.round((hz - firstHz) / stepHz)
  function widened(edgeHz: number, outward: 1 | -1) {
    const outermost = binAt(edgeHz + outward * EDGE_REACH * lowHz)
    for (let bin = outermost; outward * (bin - binAt(edgeHz)) >= -lobe; bin -= outward) {
      const foot = clamp(bin + outward * lobe, firstHz > 0 ? 0 : 1, power.length - 1)
      if (power[bin] > CLEAR_OF_FOOT * power[foot]) return firstHz + (foot + outward / 2) * stepHz
    }
    return edgeHz
  }
  return [Math.min(lowHz, widened(lowHz, -1)), Math.max(highHz, widened(highHz, 1))]
}

/** A bin on the band's edge counts for the share of its width that lies inside. */
function bandPower(power: Float64Array, stepHz: number, bandHz: number[], integrate: boolean) {
  const [low, high] = bandHz.map((hz) => hz / stepHz)
  let sum = 0
  for (let bin = Math.max(1, Math.round(low)); bin - 0.5 < high && bin < power.length; bin++) {
    const share = Math.min(bin + 0.5, high) - Math.max(bin - 0.5, low)
    const radiansPerSecond = 2 * Math.PI * bin * stepHz
    sum += (share * power[bin]) / (integrate ? radiansPerSecond * radiansPerSecond : 1)
  }
  return sum
}
