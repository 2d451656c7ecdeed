import { placeBand, type Reach } from '../../health/indicators/own-bands.ts'
import { spectrumReach } from '../../health/indicators/spectrum.ts'
import { waveformReach } from '../../health/indicators/waveform.ts'
import { listSensors, type Sensor } from '../../history/assets.ts'
import { listBands, type StoredBand } from '../../history/bands.ts'
import { floatsFromBlob } from '../../history/blobs.ts'
import { gradesNumbered, type StoredGrade } from '../../history/health/grades.ts'
import { readingsOf } from '../../history/health/readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import {
  BAND_OBSTACLES,
  bandsAt,
  indicatorOfBand,
  type BandObstacle,
  type IndicatorGrade,
} from '../../vocabulary.ts'
import { mountingsOf } from '../set-up/mounting.ts'

/** What a sensor's last reading gave for a band: a grade, or why it gave none. */
export interface BandReading {
  band: StoredBand
  sensor: string
  grade: IndicatorGrade | null
  obstacle: BandObstacle | null
}

/** `latest` has the number of each sensor's last reading. */
export function bandReadings(
  workspace: Workspace,
  assetId: number,
  latest: [sensorId: number, number: number][],
): BandReading[] {
  const bands = listBands(workspace, assetId)
  if (bands.length === 0) return []
  const numbers = new Map(latest)
  const mountingOf = mountingsOf(workspace, assetId)
  return listSensors(workspace, assetId).flatMap((sensor) => {
    const [reading] = gradesNumbered(workspace, sensor.id, [numbers.get(sensor.id) ?? 0])
    if (!reading) return []
    const { speed, speedUnit } = reading.duty
    const rpm = speed && speedUnit === 'rpm' ? speed * mountingOf(sensor.name).shaftRatio : null
    return bandsAt(bands, sensor).map((band): BandReading => {
      const grade = reading.indicators.find((one) => one.indicator === indicatorOfBand(band))
      if (grade) return { band, sensor: sensor.name, grade, obstacle: null }
      const reach = reachOf(workspace, sensor, reading)
      const place = reach ? placeBand(band, rpm, reach) : 'values'
      const obstacle = typeof place === 'string' ? place : 'samples'
      return { band, sensor: sensor.name, grade: null, obstacle }
    })
  })
}

function reachOf(workspace: Workspace, sensor: Sensor, grade: StoredGrade): Reach | undefined {
  const { waveforms, spectra } = readingsOf(workspace, [grade.measurementId])
  const isOwn = ({ sensorId }: { sensorId: number }) => sensorId === sensor.id
  const [waveform, spectrum] = [waveforms.find(isOwn), spectra.find(isOwn)]
  if (waveform) return waveformReach(waveform.sampleCount, waveform.rateHz, sensor.unit)
  return spectrum && spectrumReach({ ...spectrum, amplitudes: floatsFromBlob(spectrum.amplitudes) })
}

/** So that a band that is not being watched is never taken for one that is normal. */
export function bandCautions(readings: BandReading[]): string[] {
  const gaps = readings.filter(({ obstacle }) => obstacle)
  const alike = Map.groupBy(gaps, ({ band, obstacle }) => `${obstacle} ${band.name}`)
  return [...alike.values()].map((group) => {
    const [{ band, obstacle }] = group
    const where =
      group.length > 3 ? `${group.length} sensors` : group.map((one) => one.sensor).join(', ')
    return `The band “${band.name}” has no value at ${where}: ${BAND_OBSTACLES[obstacle!]}.`
  })
}
