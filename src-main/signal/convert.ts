import { UserError } from '../user-error.ts'
import { unitFactor, type SensorKind, type Unit, type Waveform } from '../vocabulary.ts'

/** The same record in the unit that its sensor is known by. */
export function convertWaveform(
  waveform: Waveform,
  sensor: { name: string; kind: SensorKind; unit: Unit },
): Waveform {
  const factor = unitFactor(waveform.unit, sensor.unit)
  if (factor === null || waveform.kind !== sensor.kind) {
    throw new UserError(
      `The sensor "${sensor.name}" measures ${sensor.kind} in ${sensor.unit}, but this channel is ${waveform.kind} in ${waveform.unit}.`,
      'Correct the unit, or give the channel another sensor name.',
    )
  }
  const samples = factor === 1 ? waveform.samples : waveform.samples.map((value) => value * factor)
  return { ...waveform, sensor: sensor.name, unit: sensor.unit, samples }
}
