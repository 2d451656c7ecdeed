import { diagnose } from '../../health/diagnosis/diagnose.ts'
import { rateText } from '../../health/diagnosis/impacts.ts'
import { RULES_VERSION } from '../../health/diagnosis/settings.ts'
import type { Measured } from '../../health/indicators/spectrum.ts'
import {
  INDICATORS_VERSION,
  overallIndicators,
  waveformIndicators,
} from '../../health/indicators/waveform.ts'
import type { SensorReading } from '../../health/reading.ts'
import type { Asset, Sensor } from '../../history/assets.ts'
import {
  hasSamples,
  keptWaveformOf,
  readCached,
  type Cached,
  type WaveformRow,
} from '../../history/health/readings.ts'
import { loadIntactWaveform } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { oscillates, type Indicators } from '../../signal/indicators.ts'
import type { Diagnosis, Mounting, Waveform } from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'

/** A waveform that is not stored, converted from `givenUnit` to its sensor's. */
export type LooseWaveform = Waveform & Indicators & Pick<WaveformRow, 'givenUnit'>

const SAMPLES_GONE = 'Only this record’s indicators were kept, so it cannot be diagnosed afresh.'
const SAMPLES_DAMAGED =
  'This record’s stored samples are damaged, so it cannot be diagnosed afresh.'

const DAMAGED: Measured = { indicators: {}, span: null, shaftLines: null, flaw: 'damaged' }

/** Gaussian noise has 3. */
const IMPULSIVE_KURTOSIS = 4.5

/**
 * Gives waveforms' indicators and findings, from what is stored where that still holds. What it had
 * to work out waits in `unsaved`. A result outlives its samples, or thinning would clear a machine.
 */
export function waveformAnalyser(workspace: Workspace, asset: Asset) {
  const unsaved: Cached[] = []
  const findMounting = mountingsOf(workspace, asset.id)
  const mountings = new Map<string, Mounting>()
  const mountingOf = (sensor: string) =>
    mountings.get(sensor) ?? mountings.set(sensor, findMounting(sensor)).get(sensor)!

  function shaftOf(sensor: Sensor, rpm: number | null) {
    const { shaftRatio, faultOrders } = mountingOf(sensor.name)
    return { rpm: rpm && rpm * shaftRatio, faultOrders }
  }

  function measure(row: WaveformRow, sensor: Sensor, rpm: number | null): Measured | null {
    const shaft = shaftOf(sensor, rpm)
    const cacheKey = JSON.stringify([INDICATORS_VERSION, shaft.rpm, shaft.faultOrders])
    if (row.cacheKey === cacheKey || !hasSamples(workspace, row.id)) {
      return JSON.parse(row.result ?? 'null')
    }
    const waveform = loadIntactWaveform(workspace, row.id)
    if (!waveform) return DAMAGED
    const result = waveformIndicators(waveform, shaft)
    unsaved.push({ table: 'waveform_indicators', waveformId: row.id, cacheKey, result })
    return result
  }

  /** `baselineId` is a measurement of the healthy machine. */
  function planDiagnosis(sensor: Sensor, rpm: number | null, baselineId: number | null) {
    const { machineClass, zoneLimits } = asset
    const options = { rpm, mounting: mountingOf(sensor.name), machineClass, zoneLimits }
    const before =
      baselineId === null ? undefined : keptWaveformOf(workspace, baselineId, sensor.id)
    const beforeRpm = before?.rpm ?? asset.rpm
    return {
      cacheKey: JSON.stringify([RULES_VERSION, options, before?.digest, beforeRpm]),
      run(waveform: Waveform) {
        const healthy = before && beforeRpm ? loadIntactWaveform(workspace, before.id) : null
        const baseline = healthy && { waveform: healthy, rpm: beforeRpm! }
        return diagnose(waveform, { ...options, baseline })
      },
    }
  }

  /** Null where it would have to be worked out, and `onlyKnown` forbids that. */
  function diagnosisOf(
    waveformId: number,
    sensor: Sensor,
    {
      rpm,
      baselineId,
      onlyKnown,
    }: { rpm: number | null; baselineId: number | null; onlyKnown?: boolean },
  ): Diagnosis | null {
    const { cacheKey, run } = planDiagnosis(sensor, rpm, baselineId)
    const known = readCached(workspace, 'waveform_findings', waveformId)
    if (known?.cacheKey === cacheKey) return JSON.parse(known.result)
    const isKept = hasSamples(workspace, waveformId)
    if (isKept && onlyKnown) return null
    const waveform = isKept && loadIntactWaveform(workspace, waveformId)
    if (!waveform) {
      const { findings = [], impacts = null } = JSON.parse(
        known?.result ?? '{}',
      ) as Partial<Diagnosis>
      return { rpm, findings, impacts, limits: [isKept ? SAMPLES_DAMAGED : SAMPLES_GONE] }
    }
    const result = run(waveform)
    unsaved.push({ table: 'waveform_findings', waveformId, cacheKey, result })
    return result
  }

  function readingFrom(
    record: Indicators & Pick<WaveformRow, 'givenUnit'>,
    sensor: Sensor,
    rpm: number | null,
    work: { measure(): Measured | null; diagnose(baselineId: number | null): Diagnosis },
  ): Partial<SensorReading> {
    const { shaftRatio } = mountingOf(sensor.name)
    const overall = overallIndicators(record, sensor, { rpm, shaftRatio })
    const { flaw } = record
    const givenUnit = record.givenUnit ?? sensor.unit
    if (!oscillates(sensor) || (flaw && flaw !== 'clipped'))
      return { indicators: overall, givenUnit, flaw }
    const measured = work.measure()
    return {
      ...measured,
      indicators: { ...overall, ...measured?.indicators },
      givenUnit,
      flaw: measured === DAMAGED ? 'damaged' : (flaw ?? measured?.flaw),
      impulsive: record.kurtosis > IMPULSIVE_KURTOSIS && !measured?.hasTransient,
      inspect(baselineId) {
        const { findings, impacts } = work.diagnose(baselineId)
        const shaftHz = (shaftOf(sensor, rpm).rpm ?? 0) / 60
        return {
          findings,
          impactRate: impacts && rateText(impacts.hz, shaftHz),
          warming: null,
          note: null,
        }
      },
    }
  }

  return {
    unsaved,
    mountingOf,
    diagnosisOf,

    read: (row: WaveformRow, sensor: Sensor, rpm: number | null) =>
      readingFrom(row, sensor, rpm, {
        measure: () => measure(row, sensor, rpm),
        diagnose: (baselineId) => diagnosisOf(row.id, sensor, { rpm, baselineId })!,
      }),

    readLoose: (waveform: LooseWaveform, sensor: Sensor, rpm: number | null) =>
      readingFrom(waveform, sensor, rpm, {
        measure: () => waveformIndicators(waveform, shaftOf(sensor, rpm)),
        diagnose: (baselineId) => planDiagnosis(sensor, rpm, baselineId).run(waveform),
      }),
  }
}
