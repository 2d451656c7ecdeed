import { SENSOR_PROBLEMS, type SensorProblem } from './health.ts'
import type { MccSettings, SoundSettings } from './sources.ts'

/** A sensor on a route. It goes by name, since it may be listed before its first reading. */
export interface RoutePoint {
  assetId: number
  sensor: string
}

export const MOST_ROUTE_POINTS = 25_000

export const POINT_STATES = { done: 'Done', due: 'Due', missed: 'Missed' } as const
export type PointState = keyof typeof POINT_STATES

/** Sensors' names are the same in any letter case. */
export const pointKey = ({ assetId, sensor }: RoutePoint) => `${assetId} ${sensor.toLowerCase()}`

/** What the readings of a walk come from. Of a device, the first channel is the portable sensor. */
export type WalkSource = MccSettings | SoundSettings | { kind: 'simulated' } | { kind: 'typed' }

export const WALK_SOURCES: Record<WalkSource['kind'], string> = {
  sound: 'Microphone or USB accelerometer',
  mcc: 'MCC USB data acquisition',
  typed: 'A hand-held meter, typed in',
  simulated: 'Simulated sensor',
}

/** Long enough to tell a motor's running speed from its line frequency. */
export const WALK_RECORD_SECONDS = 2

export const SKIP_REASONS = ['Not running', 'No access', 'Not safe', 'Under repair'] as const

/** Why a reading is not stored at once. */
export type TakeDoubt = SensorProblem | 'stopped' | 'second-look' | 'risen'

const TAKE_DOUBTS: Partial<Record<TakeDoubt, string>> = {
  flat: 'There is no signal. Check the cable and the sensor’s power.',
  clipped: 'The signal is clipped. Seat the sensor, or choose a wider range.',
  settling: 'The sensor is rocking or still settling. Seat it firmly, and wait a moment.',
  quiet: 'It is far quieter than usual. Check the point, and that the sensor is seated.',
  stopped: 'It is so quiet that the machine may not be running. If so, skip the machine.',
  'second-look': 'It is louder in a way that a badly seated sensor could explain.',
  risen: 'It raises the level. A second reading will confirm that.',
}

export const takeDoubtText = (doubt: TakeDoubt) =>
  TAKE_DOUBTS[doubt] ?? `The sensor ${SENSOR_PROBLEMS[doubt as SensorProblem]}.`
