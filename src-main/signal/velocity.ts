import { unitFactor, type Waveform } from '../vocabulary.ts'
import { powerOfTwoAtLeast } from './fft.ts'
import { covering, welch } from './welch.ts'

/** The bands of ISO 10816: the slow one is for shafts below 600 rpm. */
const LOW_HZ = 10
const SLOW_LOW_HZ = 2
const HIGH_HZ = 1000

/** With fewer cycles of a band's lower edge in the record, the window smears lines across it. */
const FEWEST_CYCLES = 4

/** Resolves the slow band's edge well, and keeps a long record's transform small. */
const SEGMENT_SECONDS = 4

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
  const rmsFrom = (lowHz: number) =>
    factor * Math.sqrt(bandPower(power, rateHz / size, lowHz, toAcceleration !== null))
  return {
    velocityRms: rmsFrom(LOW_HZ),
    slowVelocityRms: covers(SLOW_LOW_HZ) ? rmsFrom(SLOW_LOW_HZ) : null,
  }
}

/** A bin on the band's edge counts for the share of its width that lies inside. */
function bandPower(power: Float64Array, stepHz: number, lowHz: number, integrate: boolean): number {
  const low = lowHz / stepHz
  const high = HIGH_HZ / stepHz
  let sum = 0
  for (let bin = Math.round(low); bin <= Math.round(high); bin++) {
    const share = Math.min(bin + 0.5, high) - Math.max(bin - 0.5, low)
    const radiansPerSecond = 2 * Math.PI * bin * stepHz
    sum += (share * power[bin]) / (integrate ? radiansPerSecond * radiansPerSecond : 1)
  }
  return sum
}
