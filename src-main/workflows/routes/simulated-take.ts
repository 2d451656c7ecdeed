import { synthesize } from '../../acquisition/plant/synthesis.ts'
import { getAsset } from '../../history/assets.ts'
import { getMeasurement, loadIntactWaveform, otherReadingsOf } from '../../history/measurements.ts'
import { lastSoundGrade, readingsAt } from '../../history/routes/walk-readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { moments } from '../../signal/moments.ts'
import { createRandom, type Random } from '../../signal/random.ts'
import { UNITS, type Capture, type RoutePoint, type Waveform } from '../../vocabulary.ts'

/** Of a reading's size from one take to the next, and of the noise that is added to it. */
const SCATTER = 0.02

/** A sensor that has just been put on: its drift in times the signal's RMS, and in records. */
const DRIFT = { size: 12, lasts: 1 / 4 }

const PLAIN = { rpm: 1480, rateHz: 12_800, seconds: 1, mmPerS: [1, 0.3], rollingG: 0.15 }

/**
 * A made-up reading that continues the point's history: its last sound one with a little scatter,
 * at the same speed and load, or else that of a plain healthy machine.
 */
export function simulatedTake(
  workspace: Workspace,
  point: RoutePoint,
  { seed, isBadlySeated }: { seed: number; isBadlySeated: boolean },
): Capture {
  const random = createRandom(seed % 2 ** 31)
  const gain = 1 + SCATTER * (2 * random.uniform() - 1)
  const last = lastSoundGrade(workspace, point)
  const { rpm = null, load = null } = last ? getMeasurement(workspace, last.measurementId) : {}
  const capture = { time: null, rpm, load, waveforms: [], frames: [] }

  const kept = last && readingsAt(workspace, last.measurementId, last.sensorId)
  const earlier = kept?.hasSamples ? loadIntactWaveform(workspace, kept.waveformId!) : null
  const values = (last && !earlier ? otherReadingsOf(workspace, last.measurementId).values : [])
    .filter(({ sensor }) => sensor.toLowerCase() === point.sensor.toLowerCase())
    .map(({ sensor, kind, unit, value, indicator }) => ({
      sensor,
      kind,
      unit,
      value: gain * value,
      isPeak: indicator === 'impacts',
    }))
  if (values.length > 0) return { ...capture, values }

  const model =
    earlier ?? plainWaveform(getAsset(workspace, point.assetId).rpm ?? PLAIN.rpm, random)
  const { rms } = moments(model.samples)
  const drift = isBadlySeated ? DRIFT.size * rms : 0
  const samples = model.samples.map(
    (sample, at, { length }) =>
      gain * sample +
      (SCATTER / 10) * rms * random.normal() +
      drift * Math.exp(-at / (DRIFT.lasts * length)),
  )
  return { ...capture, waveforms: [{ ...model, sensor: point.sensor, samples }] }
}

function plainWaveform(rpm: number, random: Random): Omit<Waveform, 'sensor'> {
  const lines = PLAIN.mmPerS.map((mmPerS, at) => {
    const hz = ((at + 1) * rpm) / 60
    return { hz, level: (mmPerS * UNITS['mm/s'].toSi * 2 * Math.PI * hz) / UNITS.g.toSi }
  })
  const samples = synthesize(lines, [], PLAIN, random).map(
    (sample) => sample + PLAIN.rollingG * random.normal(),
  )
  return { kind: 'vibration', unit: 'g', rateHz: PLAIN.rateHz, samples }
}
