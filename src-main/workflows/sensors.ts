import type { Sensor } from '../history/assets.ts'
import { UserError } from '../user-error.ts'
import type { Survey } from './survey.ts'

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
