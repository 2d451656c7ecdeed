import { velocityOf, zoneWithin, type Speed } from '../../health/limits.ts'
import type { WaveformSummary } from '../../history/measurements.ts'
import { UNITS, type Diagnosis, type Unit, type ZoneLimits } from '../../vocabulary.ts'

type Summary = Pick<
  WaveformSummary,
  'sensor' | 'rms' | 'peak' | 'kurtosis' | 'flaw' | 'velocityRms' | 'slowVelocityRms'
> & { unit: Unit }

/** One record's levels beside its diagnosis. `rpm` is the stated speed, which sets the band. */
export function analysedChannel(
  summary: Summary,
  diagnosis: Diagnosis,
  { rpm, shaftRatio, zoneLimits }: Speed & { zoneLimits: ZoneLimits | undefined },
) {
  const { sensor: name, unit, rms, peak, kurtosis, flaw } = summary
  const { velocityMmPerS: velocityRms, bandHz } = velocityOf(summary, { rpm, shaftRatio })
  const uncovered = velocityRms === null && !flaw && UNITS[unit].kind === 'vibration'
  const noVelocity = `The record is too short, or its rate too low, to cover ${bandHz.join('–')} Hz, so it has no velocity and no zone.`
  return {
    name,
    unit,
    rms,
    peak,
    kurtosis,
    velocityRms,
    zone:
      velocityRms === null || !zoneLimits || rpm === 0 ? null : zoneWithin(zoneLimits, velocityRms),
    rpm: diagnosis.rpm,
    findings: diagnosis.findings,
    impacts: diagnosis.impacts,
    limits: [...diagnosis.limits, ...(uncovered ? [noVelocity] : [])],
  }
}

export type AnalysedChannel = ReturnType<typeof analysedChannel>
