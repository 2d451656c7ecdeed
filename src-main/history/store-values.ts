import { indicatorOf, valueConverter } from '../signal/convert.ts'
import { UserError } from '../user-error.ts'
import { OVERALL_UNITS, VISIT_MS } from '../vocabulary.ts'
import type { Capture, OverallIndicator, OverallValue, Unit } from '../vocabulary.ts'
import { ensureSensor, type Sensor } from './assets.ts'
import type { Facts } from './readings.ts'
import type { Workspace } from './workspace.ts'

export type ValueChannel = Omit<OverallValue, 'value'>

/** Where a channel's values go, and how they are converted on the way. */
export interface Destination {
  sensor: Sensor
  indicator: OverallIndicator
  /** Null where they come in the indicator's own unit. */
  givenUnit: Unit | null
  convert(value: number): number
}

export interface PreparedValue extends Omit<Destination, 'convert'> {
  value: number
  /** The measurement that already holds it. */
  twin: { id: number; time: number } | undefined
}

/** The fact of its measurement that a channel states, where it is no reading. */
export function factOf({ sensor, kind, unit }: ValueChannel) {
  if (kind === 'load') return 'load'
  if (kind !== 'speed') return null
  if (unit === 'rpm' || unit === 'Hz') return unit === 'rpm' ? 'rpm' : 'driveHz'
  throw new UserError(`The speed "${sensor}" is in ${unit}.`, 'Give it in rpm, or a drive’s in Hz.')
}

export const givenUnitOf = (channel: ValueChannel) =>
  channel.unit === OVERALL_UNITS[indicatorOf(channel)] ? null : channel.unit

export function destinationsOf(
  workspace: Workspace,
  assetId: number,
  channels: ValueChannel[],
): Destination[] {
  const seen = new Set<string>()
  return channels.map((channel) => {
    const { sensor: name, kind } = channel
    const indicator = indicatorOf(channel)
    const unit = OVERALL_UNITS[indicator] ?? channel.unit
    const sensor = ensureSensor(workspace, assetId, { name, kind, unit })
    if (seen.has(`${sensor.id} ${indicator}`)) {
      throw new UserError(
        `"${name}" has two values of ${indicator} at one time.`,
        'Give each sensor its own name.',
      )
    }
    seen.add(`${sensor.id} ${indicator}`)
    const convert = channel.isOverRange ? () => 1 : valueConverter(channel, sensor)
    const isSigned = indicator === 'temperature' || indicator === 'rms'
    return {
      sensor,
      indicator,
      givenUnit: givenUnitOf(channel),
      convert(value) {
        if (Number.isFinite(value) && (value >= 0 || isSigned)) return convert(value)
        throw new UserError(
          `"${name}" reads ${value} ${channel.unit}, which no overall ${indicator} can.`,
          'Correct it, or leave it out if it stands for a missing value.',
        )
      },
    }
  })
}

export function prepareValues(
  workspace: Workspace,
  assetId: number,
  { values = [], time }: Capture,
): PreparedValue[] {
  const readings = values.filter((value) => !factOf(value))
  if (readings.length === 0) return []
  if (time === null)
    throw new UserError('Overall values need a time.', 'State when they were read.')
  const held = workspace
    .sql<{ id: number; sensorId: number; indicator: string; value: number }>(
      `SELECT m.id, sensor_id AS sensorId, indicator, value
       FROM measurements m CROSS JOIN overall_values v ON measurement_id = m.id AND v.time = @time
       WHERE asset_id = @assetId AND m.time BETWEEN @time - ${VISIT_MS} AND @time
         AND coalesce(until, m.time) >= @time`,
    )
    .all({ assetId, time })
  return destinationsOf(workspace, assetId, readings).map((destination, at) => {
    const { sensor, indicator, givenUnit, convert } = destination
    const value = convert(readings[at].value)
    const twin = held.find((one) => one.sensorId === sensor.id && one.indicator === indicator)
    if (twin) checkRepeat(destination, time, twin.value, value)
    return { sensor, indicator, givenUnit, value, twin: twin && { id: twin.id, time } }
  })
}

export const isSameValue = (held: number, given: number) =>
  Math.abs(held - given) <= 1e-6 * Math.abs(held)

/** Refuses another value for a sensor, indicator and time that already have one. */
export function checkRepeat(where: Destination, time: number, held: number, given: number): void {
  if (isSameValue(held, given)) return
  const { sensor, indicator } = where
  const unit = OVERALL_UNITS[indicator] ?? sensor.unit
  const [before, now] = [held, given].map((value) => `${Number(value.toPrecision(7))} ${unit}`)
  throw new UserError(
    `"${sensor.name}" already has ${before} at ${new Date(time).toISOString()}, and is now given ${now}.`,
    'If the stored value is wrong, correct or undo its import.',
  )
}

export function beginBatch(
  workspace: Workspace,
  batch: { assetId: number; importId: number | null; file: string | null },
  firstTime: number,
  lastTime: number,
): number {
  const { lastInsertRowid } = workspace
    .sql(
      `INSERT INTO value_batches (asset_id, import_id, file, first_time, last_time)
       VALUES (?, ?, ?, ?, ?)`,
    )
    .run(batch.assetId, batch.importId, batch.file, firstTime, lastTime)
  return Number(lastInsertRowid)
}

export function insertValues(
  workspace: Workspace,
  { assetId, measurementId }: { assetId: number; measurementId: number },
  values: PreparedValue[],
  own: Facts,
): void {
  if (values.length === 0) return
  const batch = { assetId, importId: null, file: own.file }
  const batchId = beginBatch(workspace, batch, own.time!, own.time!)
  const insert = workspace.sql(
    `INSERT INTO overall_values (measurement_id, sensor_id, indicator, value, given_unit, batch_id,
       time, rpm, load, drive_hz)
     VALUES (?, ?, ?, ?, ?, ?, @time, @rpm, @load, @driveHz)`,
  )
  for (const { sensor, indicator, value, givenUnit } of values) {
    insert.run(measurementId, sensor.id, indicator, value, givenUnit, batchId, own)
  }
}
