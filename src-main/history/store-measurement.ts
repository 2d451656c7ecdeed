import { moments } from '../signal/moments.ts'
import { UserError } from '../user-error.ts'
import type { Capture } from '../vocabulary.ts'
import { deleteUnusedSensors, fillInFacts, forgetAssessments } from './readings.ts'
import { takeFactsFromReadings, type Facts } from './readings.ts'
import { readTachometer } from './speeds.ts'
import { insertFrame, missingFrames, prepareFrames, type PreparedFrame } from './store-frame.ts'
import { insertSpectrum, prepareSpectra, type PreparedSpectrum } from './store-spectrum.ts'
import { factOf, insertValues, prepareValues, type PreparedValue } from './store-values.ts'
import { earlierCopy, fillInUnits, insertWaveform, missingWaveforms } from './store-waveform.ts'
import { prepareWaveforms, type PreparedWaveform } from './store-waveform.ts'
import { placeInVisit, type VisitTerms } from './visits.ts'
import type { Workspace } from './workspace.ts'

export interface NewMeasurement extends Capture, VisitTerms {
  spaced: boolean
  file: string | null
  group: string | null
  /** It was cut from the same recording as the measurement before it. */
  laterPiece?: boolean
  /** A scheduled recording, which is no part of a visit. */
  complete?: boolean
  /** Its time has been questioned already, so it is not `future` whatever the laptop's clock says. */
  isTimeChecked?: boolean
  /** Shared by the pieces of one recording: how often each sensor's samples have come so far. */
  repeats?: Map<string, number>
}

export interface Stored {
  id: number
  /** Of these readings. A visit's is that of its earliest. */
  time: number | null
  /** The asset already held every one of its readings. */
  duplicate: boolean
  /** Frames joined waveforms that were recorded apart, or the other way round. */
  paired: boolean
  /** It joined other readings, as part of a visit or as a pair. */
  joined: boolean
  /** Some of it had been stored before. */
  repeats?: boolean
}

interface Readings {
  waveforms: PreparedWaveform[]
  frames: PreparedFrame[]
  values: PreparedValue[]
  spectra: PreparedSpectrum[]
}

type Stated = NewMeasurement & Facts

const AS_MEASUREMENT: Facts = { time: null, file: null, rpm: null, load: null, driveHz: null }

/**
 * Stores a measurement whole or not at all, and the same data only once. Where the asset holds some
 * of its data already, that measurement gains whatever readings and facts it lacked. New readings
 * join their visit, and frames the waveforms that are nearest in time.
 */
export function storeMeasurement(
  workspace: Workspace,
  assetId: number,
  given: NewMeasurement,
): Stored {
  return workspace.transaction(() => {
    const measurement = withStatedFacts(given)
    const waveforms = prepareWaveforms(workspace, assetId, measurement)
    const frames = prepareFrames(workspace, assetId, measurement)
    const values = prepareValues(workspace, assetId, measurement)
    const spectra = prepareSpectra(workspace, assetId, measurement)

    const copy = earlierCopy(waveforms, frames)
    const repeated = copy && addToCopy(workspace, assetId, copy, { waveforms, frames }, measurement)
    const fresh = {
      waveforms: copy ? [] : waveforms,
      frames: copy ? [] : frames,
      values: values.filter(({ twin }) => !twin),
      spectra: spectra.filter(({ twin }) => !twin),
    }
    const twin = [...values, ...spectra].find((one) => one.twin)?.twin
    if (twin) fillInFacts(workspace, twin.id, measurement)
    const stored = Object.values(fresh).some((readings) => readings.length > 0)
      ? storeNew(workspace, assetId, fresh, measurement)
      : (repeated ?? (twin && storedIn(twin, true)))
    if (!stored) throw noReading()

    // A repeat under another sensor name must not leave that name behind.
    const named = [...waveforms, ...frames, ...spectra].map(({ sensor }) => sensor.id)
    if (copy ?? twin) deleteUnusedSensors(workspace, named)
    if (!stored.duplicate && (stored.joined || waveforms.some(isSpeed))) {
      readTachometer(workspace, assetId)
    }
    return { ...stored, repeats: Boolean(copy ?? twin) }
  })
}

export const noReading = () =>
  new UserError(
    'It holds no reading: a speed or a load only describes one.',
    'Give it together with a sensor’s value.',
  )

const isSpeed = ({ sensor }: PreparedWaveform) => sensor.kind === 'speed'

const storedIn = ({ id, time }: Pick<Stored, 'id' | 'time'>, duplicate: boolean) => ({
  id,
  time,
  duplicate,
  paired: false,
  joined: false,
})

/** What a channel has measured of speed and load goes before what was typed. */
function withStatedFacts(given: NewMeasurement): Stated {
  const stated = {
    ...given,
    time: given.time && Math.round(given.time),
    driveHz: given.driveHz ?? null,
  }
  for (const { kind, unit, samples } of given.waveforms) {
    if (kind === 'load') stated.load = moments(samples).mean
    else if (kind === 'speed' && unit === 'Hz') stated.driveHz = Math.abs(moments(samples).mean)
  }
  for (const value of given.values ?? []) {
    const fact = factOf(value)
    if (fact) stated[fact] = fact === 'load' ? value.value : Math.abs(value.value)
  }
  return stated
}

const factsOf = ({ time, file, rpm, load, driveHz }: Facts) => ({ time, file, rpm, load, driveHz })

function storeNew(workspace: Workspace, assetId: number, readings: Readings, measurement: Stated) {
  const { waveforms, frames, values, spectra } = readings
  const slots = [
    ...[...waveforms, ...frames, ...spectra].map(({ sensor }) => ({
      sensorId: sensor.id,
      indicator: null,
    })),
    ...values.map(({ sensor, indicator }) => ({ sensorId: sensor.id, indicator })),
  ]
  const holds =
    waveforms.length > 0 ? 'waveforms' : frames.length === slots.length ? 'frames' : 'others'
  const { id, others } = placeInVisit(workspace, assetId, { ...measurement, slots, holds })
  const joined = others.length > 0
  const own = joined ? factsOf(measurement) : AS_MEASUREMENT

  for (const one of waveforms) insertWaveform(workspace, id, one, own)
  for (const one of spectra) insertSpectrum(workspace, id, one, own)
  for (const one of frames)
    insertFrame(workspace, assetId, id, { ...one, time: own.time ?? one.time })
  insertValues(workspace, { assetId, measurementId: id }, values, factsOf(measurement))
  if (joined) {
    fillInFacts(workspace, id, measurement)
    takeFactsFromReadings(workspace, id, 'gain')
  }

  const paired = others.some((other) => (other.holds === 'frames') !== (holds === 'frames'))
  return { id, time: measurement.time, duplicate: false, paired, joined }
}

function addToCopy(
  workspace: Workspace,
  assetId: number,
  copy: Pick<Stored, 'id' | 'time'>,
  given: Pick<Readings, 'waveforms' | 'frames'>,
  measurement: Stated,
) {
  const { id } = copy
  const waveforms = missingWaveforms(workspace, id, given.waveforms)
  const frames = missingFrames(workspace, id, given.frames)
  const isCompleted = given.waveforms.some(({ twin }) => twin?.cutOff === 'stored')
  const duplicate = waveforms.length + frames.length === 0 && !isCompleted
  fillInFacts(workspace, id, measurement)
  fillInUnits(workspace, id, given.waveforms)
  if (duplicate) return storedIn(copy, true)

  const isVisit = workspace
    .sql('SELECT 1 FROM waveforms WHERE measurement_id = ? AND time NOT NULL')
    .get(id)
  const own = isVisit ? { ...factsOf(measurement), time: copy.time } : AS_MEASUREMENT
  for (const one of waveforms) insertWaveform(workspace, id, one, own)
  for (const one of frames)
    insertFrame(workspace, assetId, id, { ...one, time: own.time ?? one.time })
  forgetAssessments(workspace, id)
  return storedIn(copy, false)
}
