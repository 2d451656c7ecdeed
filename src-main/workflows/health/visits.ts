import { spectrumIndicators, type Measured } from '../../health/indicators/spectrum.ts'
import type { Duty, SensorReading, SensorSetUp, Visit } from '../../health/reading.ts'
import { listAssessments } from '../../history/assessments.ts'
import type { Asset } from '../../history/assets.ts'
import { floatsFromBlob } from '../../history/blobs.ts'
import { areLinesIntact } from '../../history/damage.ts'
import { summariseCarriedOver } from '../../history/frames.ts'
import { readingsOf, type LabelRow } from '../../history/health/readings.ts'
import type { OwnFacts } from '../../history/health/readings.ts'
import type { MeasurementRow } from '../../history/health/timeline.ts'
import { activeModelId } from '../../history/models.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Answer } from '../../learning/answer.ts'
import { OVERALL_UNITS, TARGETS, type Level, type WaveformKind } from '../../vocabulary.ts'
import { frameReader } from '../thermal/frame-reading.ts'
import { waveformAnalyser } from './waveforms.ts'

export interface StoredVisit extends Visit {
  isExcluded: boolean
}

/** What a reading may state for itself, in place of its measurement's. */
interface OwnDuty {
  rpm?: number | null
  load?: number | null
}

const NO_DUTY: OwnDuty = {}

/** Turns stored measurements into what the engine reads. It stores nothing. */
export function visitReader(workspace: Workspace, asset: Asset, sensors: Map<number, SensorSetUp>) {
  const analyser = waveformAnalyser(workspace, asset)
  const frameReading = frameReader(workspace)
  const modelIds = TARGETS.map(
    (target) => [target, activeModelId(workspace, asset.id, target)] as const,
  )

  /** One at a time, since a waveform's indicators may have to be worked out. */
  function* visitsOf(rows: MeasurementRow[]): Generator<StoredVisit> {
    const ids = rows.map(([id]) => id)
    summariseCarriedOver(workspace)
    const stored = readingsOf(workspace, ids)
    const byMeasurement = <Row extends { measurementId: number }>(all: Row[]) =>
      Map.groupBy(all, ({ measurementId }) => measurementId)
    const waveforms = byMeasurement(stored.waveforms)
    const spectra = byMeasurement(stored.spectra)
    const frames = byMeasurement(stored.frames)
    const labels = byMeasurement(stored.labels)
    const answers = Object.fromEntries(
      modelIds.map(([target, id]) => [
        target,
        id === null ? null : listAssessments(workspace, id, ids),
      ]),
    )
    let nextValue = 0

    for (const row of rows) {
      const [id, place, time, spaced, , , , , origin] = row
      const speeds = speedsOf(row, asset.rpm)
      const readings: SensorReading[] = []
      const overRangeIds: number[] = []
      const add = (
        { sensorId, time: own, unseen }: Omit<OwnFacts, 'measurementId'>,
        duty: Duty,
        more: Partial<SensorReading>,
      ) => {
        const known = readings.find((reading) => reading.sensorId === sensorId)
        if (known) known.indicators = { ...more.indicators, ...known.indicators }
        else readings.push(readingOf(sensorId, own ?? time, duty, more))
        if (unseen) (known ?? readings.at(-1)!).isUnseen = true
      }

      for (const waveform of waveforms.get(id) ?? []) {
        const sensor = sensors.get(waveform.sensorId)
        if (!sensor || sensor.kind === 'speed' || sensor.kind === 'load') continue
        const found = analyser.read(waveform, sensor, speeds.shaftRpm(waveform))
        add(waveform, speeds.duty(waveform), found)
      }
      for (const spectrum of spectra.get(id) ?? []) {
        const sensor = sensors.get(spectrum.sensorId)
        if (!sensor) continue
        const rpm = speeds.shaftRpm(spectrum)
        const amplitudes = floatsFromBlob(spectrum.amplitudes)
        if (!areLinesIntact(amplitudes, spectrum.digest)) {
          add(spectrum, speeds.duty(spectrum), { flaw: 'damaged' })
          continue
        }
        const measured: Measured = spectrumIndicators(
          { ...spectrum, amplitudes, sensor: sensor.name, kind: sensor.kind as WaveformKind },
          rpm && rpm * analyser.mountingOf(sensor.name).shaftRatio,
          analyser.bandsOf(sensor),
        )
        const flaw = amplitudes.every((amplitude) => amplitude === 0) ? 'flat' : measured.flaw
        add(spectrum, speeds.duty(spectrum), {
          ...measured,
          flaw,
          givenUnit: spectrum.unit,
        })
      }
      const duty = speeds.duty(NO_DUTY)
      for (; stored.values[nextValue]?.[0] === id; nextValue++) {
        const [, sensorId, indicator, value, own, unit, unseen] = stored.values[nextValue]
        const last = readings.at(-1)
        if (indicator === 'overRange') overRangeIds.push(sensorId)
        else if (last?.sensorId === sensorId && !unseen) last.indicators[indicator] ??= value
        else if (sensors.has(sensorId))
          add({ sensorId, time: own, unseen }, duty, {
            indicators: { [indicator]: value },
            givenUnit: unit ?? OVERALL_UNITS[indicator],
          })
      }
      for (const frame of frames.get(id) ?? []) {
        if (sensors.has(frame.sensorId)) add(frame, duty, frameReading(frame))
      }

      const labelOf = (field: LabelRow['field']) =>
        labels.get(id)?.findLast((label) => label.field === field)?.value ?? null
      yield {
        id,
        place,
        time,
        spaced: spaced === 1,
        origin,
        measuredSpeed: speeds.measured,
        readings,
        overRangeIds,
        isExcluded: labelOf('excluded') !== null,
        label: labelOf('level') as Level | null,
        condition: labelOf('condition') as string | null,
        ...opinionsOf(answers.level?.get(id), answers.condition?.get(id)),
      }
    }
  }

  return { visitsOf, analyser }
}

export const readingOf = (
  sensorId: number,
  time: number | null,
  duty: Duty,
  more: Partial<SensorReading>,
): SensorReading => ({
  sensorId,
  time,
  duty,
  indicators: more.indicators ?? {},
  givenUnit: more.givenUnit ?? null,
  flaw: more.flaw ?? null,
  span: more.span ?? null,
  shaftLines: more.shaftLines ?? null,
  impulsive: more.impulsive ?? false,
  hasTransient: more.hasTransient ?? false,
  inspect: more.inspect ?? null,
  isUnseen: false,
})

/** What the models say, where they know the measurement. */
export function opinionsOf(
  level?: Answer,
  condition?: Answer,
): Pick<Visit, 'answer' | 'predictedCondition'> {
  const isKnown = (answer?: Answer): answer is Answer =>
    answer?.answer != null && !answer.unfamiliar
  return {
    answer: isKnown(level)
      ? { level: level.answer as Level, confidence: level.confidence, sensors: level.sensors }
      : null,
    predictedCondition: isKnown(condition) ? (condition.answer as string) : null,
  }
}

/** A speed that is just the asset's usual one was only typed, and shows nothing. */
export function speedsOf(row: MeasurementRow, usualRpm: number | null) {
  const [, , , , rpm, load, driveHz, origin] = row
  const isReplaced = origin === 'engineer' || origin === 'tachometer'
  const measuredRpm = isReplaced || rpm !== usualRpm ? rpm : null
  const rpmOf = (own: OwnDuty) => (isReplaced ? rpm : (own.rpm ?? rpm ?? usualRpm))
  const isByDrive = driveHz !== null && measuredRpm === null
  return {
    measured: measuredRpm ?? driveHz,
    /** On a drive, the usual speed is not the shaft's. */
    shaftRpm: (own: OwnDuty) => (isByDrive ? null : rpmOf(own)),
    duty: (own: OwnDuty): Duty => ({
      speed: isByDrive ? driveHz : rpmOf(own),
      speedUnit: isByDrive ? 'Hz' : 'rpm',
      load: own.load ?? load,
    }),
  }
}
