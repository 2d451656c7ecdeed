import { UserError } from '../user-error.ts'
import { OVERALL_UNITS, unitFactor, UNITS } from '../vocabulary.ts'
import type { OverallIndicator, OverallValue, SensorKind, Unit, Waveform } from '../vocabulary.ts'

interface KnownSensor {
  name: string
  kind: SensorKind
  unit: Unit
}

type Channel = Omit<OverallValue, 'value' | 'sensor'>

/** Limits and rises of temperature are in °C, so no sensor is kept in °F. */
export const storedUnit = (unit: Unit): Unit => (unit === '°F' ? '°C' : unit)

const zeroOf = (unit: Unit) => ('zero' in UNITS[unit] ? (UNITS[unit].zero as number) : 0)

export function checkKind(channel: Channel, sensor: KnownSensor): void {
  if (channel.kind !== sensor.kind) throw mismatch(channel, sensor)
}

const mismatch = (channel: Channel, sensor: KnownSensor) =>
  new UserError(
    `The sensor "${sensor.name}" measures ${sensor.kind} in ${sensor.unit}, but this channel is ${channel.kind} in ${channel.unit}.`,
    'Correct the unit, or give the channel another sensor name.',
  )

/** Null where the two measure different things. */
export function unitConverter(from: Unit, to: Unit) {
  const factor = unitFactor(from, to)
  const [fromZero, toZero] = [zeroOf(from), zeroOf(to)]
  return factor === null ? null : (value: number) => (value - fromZero) * factor + toZero
}

function converter(channel: Channel, sensor: KnownSensor, to: Unit) {
  checkKind(channel, sensor)
  const convert = unitConverter(channel.unit, to)
  if (!convert) throw mismatch(channel, sensor)
  return convert
}

/** The same record in the unit that its sensor is known by. */
export function convertWaveform(waveform: Waveform, sensor: KnownSensor): Waveform {
  const convert = converter(waveform, sensor, sensor.unit)
  const samples = waveform.unit === sensor.unit ? waveform.samples : waveform.samples.map(convert)
  return { ...waveform, sensor: sensor.name, unit: sensor.unit, samples }
}

/** The indicator that an overall value is stored as. */
export function indicatorOf({ unit, isPeak, isOverRange }: Channel): OverallIndicator {
  if (isOverRange) return 'overRange'
  const { quantity } = UNITS[unit]
  if (quantity === 'acceleration' && isPeak) return 'impacts'
  return quantity in OVERALL_UNITS ? (quantity as OverallIndicator) : 'rms'
}

/** Turns a channel's overall values into its indicator's. A peak is taken for a sine's. */
export function valueConverter(channel: Channel, sensor: KnownSensor): (value: number) => number {
  const indicator = indicatorOf(channel)
  const convert = converter(channel, sensor, OVERALL_UNITS[indicator] ?? sensor.unit)
  const isPeak = channel.isPeak && indicator !== 'impacts' && indicator !== 'temperature'
  return isPeak ? (value) => convert(value) / Math.SQRT2 : convert
}
