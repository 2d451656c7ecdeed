import type { Indicators } from '../../signal/indicators.ts'
import type { FrameFlaw, Level, OverallIndicator, Unit } from '../../vocabulary.ts'
import type { Workspace } from '../workspace.ts'

/** A null time, speed or load is the measurement's. */
export interface OwnFacts {
  measurementId: number
  sensorId: number
  time: number | null
  unseen: 1 | null
}

export interface WaveformRow extends OwnFacts, Indicators {
  id: number
  rpm: number | null
  load: number | null
  /** Null for the sensor's own. */
  givenUnit: Unit | null
  rateHz: number
  sampleCount: number
  /** Its stored indicators, if any. */
  cacheKey: string | null
  result: string | null
}

export interface SpectrumRow extends OwnFacts {
  rpm: number | null
  load: number | null
  unit: Unit
  firstHz: number
  stepHz: number
  noiseBandwidth: number
  amplitudes: Buffer
  digest: Buffer
}

export interface FrameRow extends OwnFacts {
  id: number
  maxC: number | null
  flaw: FrameFlaw | null
}

export type ValueRow = [
  measurementId: number,
  sensorId: number,
  indicator: OverallIndicator,
  value: number,
  time: number | null,
  givenUnit: Unit | null,
  unseen: 1 | null,
]

export interface LabelRow {
  measurementId: number
  field: 'level' | 'condition' | 'excluded'
  value: Level | string
}

const OWN = 'measurement_id AS measurementId, sensor_id AS sensorId, time, unseen'

/** Every reading of these measurements, without samples or pixels, and what people labelled them. */
export function readingsOf(workspace: Workspace, measurementIds: number[]) {
  const ids = JSON.stringify(measurementIds)
  const select = <Row>(columns: string, table: string, rest = '') =>
    workspace.sql<Row>(
      `SELECT ${columns} FROM json_each(?) chosen
       CROSS JOIN ${table} r ON r.measurement_id = chosen.value ${rest}`,
    )
  return {
    waveforms: select<WaveformRow>(
      `${OWN}, r.id, rpm, load, mean, rms, peak, kurtosis, velocity_rms AS velocityRms,
       slow_velocity_rms AS slowVelocityRms, flaw, rate_hz AS rateHz, sample_count AS sampleCount,
       given_unit AS givenUnit, cache_key AS cacheKey, result`,
      'waveforms',
      'LEFT JOIN waveform_indicators ON waveform_id = r.id',
    ).all(ids),
    spectra: select<SpectrumRow>(
      `${OWN}, rpm, load, unit, first_hz AS firstHz, step_hz AS stepHz,
       noise_bandwidth AS noiseBandwidth, amplitudes, digest`,
      'spectra',
    ).all(ids),
    values: select<ValueRow>(
      'measurement_id, sensor_id, indicator, r.value, time, given_unit, unseen',
      'overall_values',
    )
      .raw()
      .all(ids),
    frames: select<FrameRow>(
      `${OWN}, r.id, max_c AS maxC, flaw`,
      'frames',
      'WHERE radiometric',
    ).all(ids),
    // The engineer's come last, and so stand.
    labels: select<LabelRow>(
      'measurement_id AS measurementId, field, r.value',
      'labels',
      "WHERE origin IN ('import', 'engineer') ORDER BY origin DESC",
    ).all(ids),
  }
}

type CacheTable = 'waveform_indicators' | 'waveform_findings'

export interface Cached {
  table: CacheTable
  waveformId: number
  cacheKey: string
  result: object
}

export const readCached = (workspace: Workspace, table: CacheTable, waveformId: number) =>
  workspace
    .sql<{ cacheKey: string; result: string }>(
      `SELECT cache_key AS cacheKey, result FROM ${table} WHERE waveform_id = ?`,
    )
    .get(waveformId)

export function storeCached(workspace: Workspace, entries: Cached[]): void {
  for (const { table, waveformId, cacheKey, result } of entries) {
    workspace
      .sql(`REPLACE INTO ${table} SELECT id, ?, ? FROM waveforms WHERE id = ?`)
      .run(cacheKey, JSON.stringify(result), waveformId)
  }
}

export const hasSamples = (workspace: Workspace, waveformId: number) =>
  workspace.sql('SELECT 1 FROM waveform_samples WHERE waveform_id = ?').get(waveformId) !==
  undefined

/** A sensor's sound waveform in a measurement, with its speed, if it still has its samples. */
export const keptWaveformOf = (workspace: Workspace, measurementId: number, sensorId: number) =>
  workspace
    .sql<{ id: number; digest: string; rpm: number | null }>(
      `SELECT w.id, hex(digest) AS digest,
         iif(speed_origin IN ('engineer', 'tachometer'), m.rpm, coalesce(w.rpm, m.rpm)) AS rpm
       FROM waveforms w JOIN measurements m ON m.id = measurement_id
       WHERE measurement_id = ? AND sensor_id = ? AND flaw IS NULL
         AND EXISTS (SELECT 1 FROM waveform_samples WHERE waveform_id = w.id)`,
    )
    .get(measurementId, sensorId)

/** The last in time order that has vibration or sound, and a time that is believed if any has. */
export const latestRecorded = (workspace: Workspace, assetId: number) =>
  workspace
    .sql<number>(
      `SELECT id FROM measurements m WHERE asset_id = ? AND EXISTS (
         SELECT 1 FROM waveforms w JOIN sensors s ON s.id = w.sensor_id
         WHERE w.measurement_id = m.id AND s.kind IN ('vibration', 'sound'))
       ORDER BY future, time DESC, coalesce(sequence, id) DESC LIMIT 1`,
    )
    .pluck()
    .get(assetId) ?? null
