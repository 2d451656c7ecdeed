import type { Sensor } from '../history/assets.ts'
import type { Measurement } from '../history/measurements.ts'
import { quietSensors, type Vibration } from '../learning/running.ts'
import { UserError } from '../user-error.ts'
import type { Survey, Surveyed } from './survey.ts'

export function sensorNamed({ asset, sensors }: Survey, name: string): Sensor {
  const sensor = sensors.find((other) => other.name.toLowerCase() === name.toLowerCase())
  if (sensor) return sensor
  throw new UserError(
    `"${asset.name}" has no vibration or sound sensor named "${name}".`,
    `Choose from: ${sensors.map((other) => other.name).join(', ')}.`,
  )
}

/** The sensors that a level is judged by: vibration, or sound where there is nothing else. */
export function gradingSensors({ sensors }: Pick<Survey, 'sensors'>): Sensor[] {
  const vibration = sensors.filter(({ kind }) => kind === 'vibration')
  return vibration.length > 0 ? vibration : sensors
}

/** What `sensors` read in one measurement, leaving out those that are flat. */
export function vibrationOf({ rpm, waveforms }: Measurement, sensors: Sensor[]): Vibration {
  const rms: Vibration['rms'] = {}
  for (const record of waveforms) {
    const isLive = record.flaw !== 'flat' && sensors.some(({ name }) => name === record.sensor)
    if (isLive) rms[record.sensor] = record.rms
  }
  return { rpm, rms }
}

/** The sensors whose records in this measurement are neither flawed nor quiet. */
export function usableSensors(measurement: Surveyed, { sensors, lives }: Survey): string[] {
  const quiet = quietSensors(vibrationOf(measurement, sensors), lives[measurement.life].running)
  return measurement.waveforms
    .filter(({ sensor, flaw }) => !flaw && !quiet.includes(sensor))
    .map(({ sensor }) => sensor)
}
