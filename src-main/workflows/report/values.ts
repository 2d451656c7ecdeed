import { severityBandHz, velocityOf } from '../../health/limits.ts'
import { clockTimeOf } from '../../health/reading.ts'
import type { Asset } from '../../history/assets.ts'
import { recordOf, type WaveformSummary } from '../../history/measurements.ts'
import { baselinesOf } from '../../learning/clustering/clustering.ts'
import type { Compared, HealthReport } from '../../reports/content.ts'
import { median } from '../../signal/statistics.ts'
import { zoneLimitsOf } from '../../vocabulary.ts'
import { within } from '../survey.ts'

/** A measurement with records, and the known-good ones from between the same repairs. */
export interface Comparison {
  latest: Graded
  baseline: Graded[]
}

/** Of `judged`, or where that holds only a frame, of the last one with records. */
export function comparisonOf(history: GradedHistory, judged: Graded): Comparison | null {
  const { measurements, clustering } = history
  const hasRecords = ({ waveforms, excluded }: Graded) => waveforms.length > 0 && !excluded
  const latest = hasRecords(judged) ? judged : measurements.findLast(hasRecords)
  if (!latest) return null
  const baseline = baselinesOf(clustering)
    .flatMap((period) => within(measurements, period))
    .filter((one) => one.life === latest.life && hasRecords(one) && !one.stopped)
  // A measurement compared with itself alone would seem to be in order.
  return { latest, baseline: baseline.some((one) => one !== latest) ? baseline : [] }
}

export function valuesOf(history: GradedHistory, comparison: Comparison): HealthReport['values'] {
  const { asset, sensors } = history
  const { latest, baseline } = comparison
  const rpm = latest.rpm ?? asset.rpm
  const readings = sensors.map(({ name, unit }) => {
    const record = recordOf(latest, name)
    const sound = baseline.flatMap((one) => recordOf(one, name) ?? []).filter(({ flaw }) => !flaw)
    function compared(read: (one: WaveformSummary) => number | null): Compared {
      const usual = sound.flatMap((one) => read(one) ?? [])
      return [record ? read(record) : null, usual.length > 0 ? median(usual) : null]
    }
    const severity = record && !latest.stopped && severityOf(asset, { rpm, waveforms: [record] })
    return {
      ...{ sensor: name, unit, flaw: record?.flaw ?? null },
      zone: severity ? severity.zone : null,
      rms: compared(({ rms }) => rms),
      peak: compared(({ peak }) => peak),
      kurtosis: compared(({ kurtosis }) => kurtosis),
      velocityMmPerS: compared((one) => velocityOf(one, rpm)),
    }
  })
  return { measuredAt: clockTimeOf(latest), baselineCount: baseline.length, readings }
}

export function zonesText(asset: Asset, rpm: number | null): string {
  const zones = zoneLimitsOf(asset)
  const band = `Velocity is over ${severityBandHz(rpm).join('–')} Hz.`
  if (!zones) return `${band} There is no ISO zone, since the machine’s class is not set.`
  return `${band} Zones B, C and D begin above ${zones.limits.join(', ')} mm/s (after ${zones.edition}; no conformity is claimed).`
}
