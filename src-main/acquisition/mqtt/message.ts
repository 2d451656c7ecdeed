import { LARGEST_SAMPLE } from '../../formats/limits.ts'
import { believableTime, parseTime } from '../../formats/time.ts'
import { parseUnit } from '../../formats/units.ts'
import { onUserError, UserError } from '../../user-error.ts'
import { CLOCK_AHEAD_MS, isUnsetClock, UNITS, WAVEFORM_KINDS } from '../../vocabulary.ts'
import type { Capture, MqttField, MqttSettings, OverallValue, Waveform } from '../../vocabulary.ts'
import { sensorName } from '../settings.ts'

const MOST_BYTES = 32e6
const MOST_CHANNELS = 64
const MOST_VALUES = 1000

type Mapping = Pick<MqttSettings, 'fields' | 'stated'>
type Lookup = (field: MqttField) => unknown

const REMEDY = 'Correct the gateway, or the fields in this source’s set-up.'
const refuse = (reason: string) => new UserError(reason, REMEDY)

/** A message that states no unit, which the user can state for it. */
export class NoUnit extends UserError {}

/** docs/devices.md gives the form. `stamp` is the message's id and time, as it writes them. */
export function readMessage(payload: Buffer, { fields, stated }: Mapping) {
  if (payload.length > MOST_BYTES) throw refuse(`It is over the limit of ${MOST_BYTES / 1e6} MB.`)
  const json = parseJson(payload)
  const within = (value: unknown): Lookup => {
    if (typeof value === 'number') return (field) => (field === 'value' ? value : undefined)
    return (field) => {
      const found = valueAt(value, fields[field] ?? field)
      return field === 'unit' ? (found ?? unitBeside(value, fields)) : found
    }
  }
  const top = within(json)

  function listed(field: 'channels' | 'values', most: number): unknown[] {
    const list = top(field)
    if (list === undefined || list === null) return []
    if (Array.isArray(list) && list.length > 0 && list.length <= most) return list
    throw refuse(`Its "${field}" must be a list of 1 to ${most}.`)
  }
  // A gateway may keep a waveform's samples under the name "values".
  const isWaveform = top('samples') !== undefined
  const [channels, overall] = [
    listed('channels', MOST_CHANNELS),
    isWaveform ? [] : listed('values', MOST_VALUES),
  ]
  if (channels.length + overall.length === 0) channels.push(json)
  const lookupIn =
    (entry: unknown): Lookup =>
    (field) =>
      within(entry)(field) ?? top(field)
  const isValue = (lookup: Lookup) =>
    lookup('samples') === undefined && lookup('value') !== undefined
  const lookups = channels.map(lookupIn)
  const values = [...lookups.filter(isValue), ...overall.map(lookupIn)].map((lookup) =>
    readValue(lookup, stated),
  )
  const waveforms = lookups
    .filter((lookup) => !isValue(lookup))
    .map((lookup) => readChannel(lookup, stated))
  if (new Set(waveforms.map(({ sensor }) => sensor)).size < waveforms.length) {
    throw refuse('Two of its channels have the same "sensor".')
  }
  const named = values.map(({ sensor, unit, isPeak }) => `${sensor} ${unit} ${isPeak}`)
  if (new Set(named).size < values.length)
    throw refuse('Two of its values have the same "sensor" and "unit".')
  const capture: Capture = {
    time: readTime(top('time')),
    rpm: readNumber(top, 'rpm', 0),
    load: readNumber(top, 'load', -LARGEST_SAMPLE),
    waveforms,
    frames: [],
    values,
  }
  return { stamp: `${plainText(top('id'))} ${plainText(top('time'))}`, capture }
}

function parseJson(payload: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(payload))
  } catch {
    throw refuse('It is not JSON.')
  }
}

/** `path` is such as `data.axes.0.x`. */
function valueAt(json: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => {
    const isThere = typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    return isThere ? (value as Record<string, unknown>)[key] : undefined
  }, json)
}

const UNIT_KEY = /^((eng|engineering)[_ -]?)?units?$|^(uom|eu)$/i

/** A unit that the set-up states must not stand in for one that the message spells differently. */
function unitBeside(json: unknown, fields: Mapping['fields']): unknown {
  const holders = [fields.value, fields.samples].flatMap((path) =>
    path?.includes('.') ? [valueAt(json, path.replace(/\.[^.]*$/, ''))] : [],
  )
  return [...holders, json]
    .flatMap((holder) => (typeof holder === 'object' && holder ? Object.entries(holder) : []))
    .find(([key]) => UNIT_KEY.test(key))?.[1]
}

const plainText = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : null

function readSensor(lookup: Lookup, stated: Mapping['stated']) {
  const sensor = sensorName.safeParse(plainText(lookup('sensor')) ?? stated.sensor).data
  if (!sensor) throw refuse('It names no "sensor".')
  const written = plainText(lookup('unit'))
  const unit = parseUnit(written ?? stated.unit ?? '')
  const Refusal = written === null ? NoUnit : UserError
  if (!unit) throw new Refusal(`It gives no known "unit" for ${sensor}.`, REMEDY)
  const implied = UNITS[unit].kind
  const given = lookup('kind') ?? implied ?? stated.kind
  const kind = WAVEFORM_KINDS.find((known) => known === given && known === (implied ?? known))
  if (!kind) throw refuse(`It gives no "kind" for ${sensor} that suits ${unit}.`)
  const scale = readNumber(lookup, 'scale', 1e-12) ?? stated.scale ?? 1
  return { sensor, kind, unit, scale }
}

function readValue(lookup: Lookup, stated: Mapping['stated']): OverallValue {
  const { scale, ...channel } = readSensor(lookup, stated)
  const value = readNumber(lookup, 'value', -LARGEST_SAMPLE)
  if (value === null) throw refuse(`It gives no "value" for ${channel.sensor}.`)
  const isPeak = lookup('peak') ?? false
  if (typeof isPeak !== 'boolean') throw refuse('Its "peak" is neither true nor false.')
  return { ...channel, value: value * scale, isPeak }
}

function readChannel(lookup: Lookup, stated: Mapping['stated']): Waveform {
  const { sensor, kind, unit, scale } = readSensor(lookup, stated)
  const interval = readNumber(lookup, 'intervalSeconds', 1e-8)
  const rateHz = readNumber(lookup, 'rateHz', 1e-6) ?? (interval ? 1 / interval : stated.rateHz)
  if (!rateHz) throw refuse(`It gives no "rateHz" for ${sensor}.`)
  if (interval && Math.abs(rateHz * interval - 1) > 0.01) {
    throw refuse('Its "rateHz" and "intervalSeconds" contradict each other.')
  }

  const values = lookup('samples')
  const isSample = (one: unknown) =>
    typeof one === 'number' && Math.abs(one * scale) <= LARGEST_SAMPLE
  if (!Array.isArray(values) || values.length === 0 || !values.every(isSample)) {
    throw refuse(`Its "samples" for ${sensor} are not a list of numbers.`)
  }
  return { sensor, kind, unit, rateHz, samples: Float32Array.from(values, (one) => one * scale) }
}

function readNumber(lookup: Lookup, field: MqttField, least: number): number | null {
  const value = lookup(field) ?? null
  if (value === null) return null
  const number = Number(plainText(value)?.trim() || NaN)
  if (number >= least && number <= LARGEST_SAMPLE) return number
  throw refuse(`Its "${field}" is no number that makes sense.`)
}

/** A time from a wrong clock is passed on, so that the time of arrival can stand in for it. */
function readTime(value: unknown): number | null {
  if (value === undefined || value === null) return null
  const text = plainText(value) ?? ''
  const time = believableTime(text)
  if (time !== null) return time
  // Such as the seconds since a gateway was switched on.
  if (/^\d+(\.\d+)?$/.test(text)) return 0
  const doubtful = onUserError(
    () => parseTime(text),
    () => NaN,
  )
  if (isUnsetClock(doubtful) || doubtful > Date.now() + CLOCK_AHEAD_MS) return doubtful
  throw refuse('Its "time" is not like 2027-01-02T10:30:00Z, or a Unix time.')
}
