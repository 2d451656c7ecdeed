import type { AssetSettings } from '../history/assets.ts'
import type { WaveformSummary } from '../history/measurements.ts'
import { isoZone } from '../signal/zone.ts'
import type { Zone } from '../vocabulary.ts'

/** The worst bearing's vibration severity. */
export interface Severity {
  zone: Zone
  sensor: string
  velocityMmPerS: number
}

/** Below this speed ISO 10816-3 starts the band at 2 Hz instead of 10 Hz. */
const SLOW_RPM = 600

type Graded = Pick<WaveformSummary, 'sensor' | 'flaw' | 'velocityRms' | 'slowVelocityRms'>

export function velocityOf(waveform: Graded, rpm: number | null): number | null {
  if (waveform.flaw) return null
  return rpm !== null && rpm < SLOW_RPM ? waveform.slowVelocityRms : waveform.velocityRms
}

/** Null without a machine class, a unit, or a long enough record. */
export function severityOf(
  asset: AssetSettings,
  measurement: { rpm: number | null; waveforms: Graded[] },
): Severity | null {
  if (!asset.machineClass) return null
  let worst: Severity | null = null
  for (const waveform of measurement.waveforms) {
    const velocityMmPerS = velocityOf(waveform, measurement.rpm ?? asset.rpm)
    if (velocityMmPerS === null || velocityMmPerS <= (worst?.velocityMmPerS ?? -1)) continue
    const zone = isoZone(velocityMmPerS, asset.machineClass)
    worst = { zone, sensor: waveform.sensor, velocityMmPerS }
  }
  return worst
}
