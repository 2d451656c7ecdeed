import type { Asset, AssetSettings } from '../history/assets.ts'
import type { WaveformSummary } from '../history/measurements.ts'
import { zoneLimitsOf, type Zone, type ZoneLimits } from '../vocabulary.ts'

/** The worst bearing's vibration severity. */
export interface Severity {
  zone: Zone
  sensor: string
  velocityMmPerS: number
}

/** Below this speed ISO 10816-3 starts the band at 2 Hz instead of 10 Hz. */
const SLOW_RPM = 600

type Graded = Pick<WaveformSummary, 'sensor' | 'flaw' | 'velocityRms' | 'slowVelocityRms'>

const isSlow = (rpm: number | null) => rpm !== null && rpm < SLOW_RPM

/** The band that `velocityOf` covers. */
export const severityBandHz = (rpm: number | null) => [isSlow(rpm) ? 2 : 10, 1000]

/** A value on a boundary takes the lower zone. */
export const zoneWithin = (limits: ZoneLimits, velocityMmPerS: number) =>
  'ABCD'[limits.filter((limit) => velocityMmPerS > limit).length] as Zone

export function velocityOf(waveform: Graded, rpm: number | null): number | null {
  if (waveform.flaw) return null
  return isSlow(rpm) ? waveform.slowVelocityRms : waveform.velocityRms
}

/** Null without a machine class, a unit, or a long enough record. */
export function severityOf(
  asset: AssetSettings & Partial<Pick<Asset, 'zoneLimits'>>,
  measurement: { rpm: number | null; waveforms: Graded[] },
): Severity | null {
  const limits = zoneLimitsOf(asset)?.limits
  if (!limits) return null
  let worst: Severity | null = null
  for (const waveform of measurement.waveforms) {
    const velocityMmPerS = velocityOf(waveform, measurement.rpm ?? asset.rpm)
    if (velocityMmPerS === null || velocityMmPerS <= (worst?.velocityMmPerS ?? -1)) continue
    const zone = zoneWithin(limits, velocityMmPerS)
    worst = { zone, sensor: waveform.sensor, velocityMmPerS }
  }
  return worst
}
