import { diagnose } from '../../health/diagnosis/diagnose.ts'
import { rateText } from '../../health/diagnosis/impacts.ts'
import { RULES_VERSION } from '../../health/diagnosis/settings.ts'
import type { Measured } from '../../health/indicators/spectrum.ts'
import {
  INDICATORS_VERSION,
  overallIndicators,
  waveformBands,
  waveformIndicators,
} from '../../health/indicators/waveform.ts'
import type { SensorReading } from '../../health/reading.ts'
import type { Asset, Sensor } from '../../history/assets.ts'
import { listBands } from '../../history/bands.ts'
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
import {
  bandEdgesHz,
  bandsAt,
  indicatorOfBand,
  type Diagnosis,
  type Mounting,
  type OwnBand,
  type Waveform,
} from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'

/** A waveform that is not stored, converted from `givenUnit` to its sensor's. */
export type LooseWaveform = Waveform & Indicators & Pick<WaveformRow, 'givenUnit'>

const SAMPLES_GONE = 'Only this record’s indicators were kept, so it cannot be diagnosed afresh.'
const SAMPLES_DAMAGED =
  'This record’s stored samples are damaged, so it cannot be diagnosed afresh.'

const DAMAGED: Measured = { indicators: {}, span: null, shaftLines: null, flaw: 'damaged' }

/** A waveform's stored result. Its bands go by what was measured, so that none passes for another. */
type Result = Measured & { bands?: Record<string, number | null> }

const keyOfBand = (band: OwnBand, shaftRpm: number | null) =>
  `${band.quantity} ${bandEdgesHz(band, shaftRpm && shaftRpm / 60)}`

function addBands(known: Result, waveform: Waveform, rpm: number | null, bands: OwnBand[]): Result {
  if (bands.length === 0) return known
  const values = waveformBands(waveform, rpm, bands)
  const added = bands.map((band, at) => [keyOfBand(band, rpm), values[at]])
  return { ...known, bands: { ...known.bands, ...Object.fromEntries(added) } }
}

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

  const ownBands = listBands(workspace, asset.id)
  const bandsOf = (sensor: Sensor) => bandsAt(ownBands, sensor)

  function shaftOf(sensor: Sensor, rpm: number | null) {
    const { shaftRatio, faultOrders } = mountingOf(sensor.name)
    return { rpm: rpm && rpm * shaftRatio, faultOrders }
  }

  function measure(row: WaveformRow, sensor: Sensor, rpm: number | null): Result | null {
    const shaft = shaftOf(sensor, rpm)
    const cacheKey = JSON.stringify([INDICATORS_VERSION, shaft.rpm, shaft.faultOrders])
    const stored: Result | null = JSON.parse(row.result ?? 'null')
    const known = row.cacheKey === cacheKey ? stored : null
    const lacking = bandsOf(sensor).filter(
      (band) => known?.bands?.[keyOfBand(band, shaft.rpm)] === undefined,
    )
    if ((known && lacking.length === 0) || !hasSamples(workspace, row.id)) return stored
    const waveform = loadIntactWaveform(workspace, row.id)
    if (!waveform) return DAMAGED
    const result = addBands(
      known ?? waveformIndicators(waveform, shaft),
      waveform,
      shaft.rpm,
      lacking,
    )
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
    work: { measure(): Result | null; diagnose(baselineId: number | null): Diagnosis },
  ): Partial<SensorReading> {
    const { shaftRatio } = mountingOf(sensor.name)
    const overall = overallIndicators(record, sensor, { rpm, shaftRatio })
    const { flaw } = record
    const givenUnit = record.givenUnit ?? sensor.unit
    if (!oscillates(sensor) || (flaw && flaw !== 'clipped'))
      return { indicators: overall, givenUnit, flaw }
    const measured = work.measure()
    const indicators = { ...overall, ...measured?.indicators }
    for (const band of bandsOf(sensor)) {
      const value = measured?.bands?.[keyOfBand(band, shaftOf(sensor, rpm).rpm)] ?? null
      if (value !== null) indicators[indicatorOfBand(band)] = value
    }
    return {
      ...measured,
      indicators,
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
    bandsOf,
    diagnosisOf,

    read: (row: WaveformRow, sensor: Sensor, rpm: number | null) =>
      readingFrom(row, sensor, rpm, {
        measure: () => measure(row, sensor, rpm),
        diagnose: (baselineId) => diagnosisOf(row.id, sensor, { rpm, baselineId })!,
      }),

    readLoose: (waveform: LooseWaveform, sensor: Sensor, rpm: number | null) =>
      readingFrom(waveform, sensor, rpm, {
        measure() {
          const shaft = shaftOf(sensor, rpm)
          return addBands(waveformIndicators(waveform, shaft), waveform, shaft.rpm, bandsOf(sensor))
        },
        diagnose: (baselineId) => planDiagnosis(sensor, rpm, baselineId).run(waveform),
      }),
  }
}
