import { LARGEST_SAMPLE } from '../../formats/limits.ts'
import { believableTime } from '../../formats/time.ts'
import { parseUnit } from '../../formats/units.ts'
import { UserError } from '../../user-error.ts'
import { UNITS, WAVEFORM_KINDS } from '../../vocabulary.ts'
import type { Capture, MqttField, MqttSettings, Waveform } from '../../vocabulary.ts'
import { sensorName } from '../settings.ts'

const MOST_BYTES = 32e6
const MOST_CHANNELS = 64

type Mapping = Pick<MqttSettings, 'fields' | 'stated'>
type Lookup = (field: MqttField) => unknown

const refuse = (reason: string) =>
  new UserError(reason, 'Correct the gateway, or the fields in this source’s set-up.')

/** One message is one measurement. docs/devices.md gives the form. */
export function readMessage(payload: Buffer, { fields, stated }: Mapping) {
  if (payload.length > MOST_BYTES) throw refuse(`It is over the limit of ${MOST_BYTES / 1e6} MB.`)
  const json = parseJson(payload)
  const within = (value: unknown): Lookup => {
    return (field) => valueAt(value, fields[field] ?? field)
  }
  const top = within(json)

  const listed = top('channels') ?? [json]
  if (!Array.isArray(listed) || listed.length === 0 || listed.length > MOST_CHANNELS) {
    throw refuse(`Its "channels" must be a list of 1 to ${MOST_CHANNELS}.`)
  }
  const waveforms = listed.map((channel) =>
    readChannel((field) => within(channel)(field) ?? top(field), stated),
  )
  if (new Set(waveforms.map(({ sensor }) => sensor)).size < waveforms.length) {
    throw refuse('Two of its channels have the same "sensor".')
  }
  const capture: Capture = {
    time: readTime(top('time')),
    rpm: readNumber(top, 'rpm', 0),
    load: readNumber(top, 'load', -LARGEST_SAMPLE),
    waveforms,
    frames: [],
  }
  return { id: plainText(top('id')), capture }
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

const plainText = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : null

function readChannel(lookup: Lookup, stated: Mapping['stated']): Waveform {
  const sensor = sensorName.safeParse(plainText(lookup('sensor')) ?? stated.sensor).data
  if (!sensor) throw refuse('It names no "sensor".')
  const unit = parseUnit(plainText(lookup('unit')) ?? stated.unit ?? '')
  if (!unit) throw refuse(`It gives no known "unit" for ${sensor}.`)
  const implied = UNITS[unit].kind
  const given = lookup('kind') ?? implied ?? stated.kind
  const kind = WAVEFORM_KINDS.find((known) => known === given && known === (implied ?? known))
  if (!kind) throw refuse(`It gives no "kind" for ${sensor} that suits ${unit}.`)

  const interval = readNumber(lookup, 'intervalSeconds', 1e-8)
  const rateHz = readNumber(lookup, 'rateHz', 1e-6) ?? (interval ? 1 / interval : stated.rateHz)
  if (!rateHz) throw refuse(`It gives no "rateHz" for ${sensor}.`)
  if (interval && Math.abs(rateHz * interval - 1) > 0.01) {
    throw refuse('Its "rateHz" and "intervalSeconds" contradict each other.')
  }

  const scale = readNumber(lookup, 'scale', 1e-12) ?? stated.scale ?? 1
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

function readTime(value: unknown): number | null {
  if (value === undefined || value === null) return null
  const time = believableTime(plainText(value) ?? '')
  if (time === null) throw refuse('Its "time" is not like 2027-01-02T10:30:00Z, or a Unix time.')
  return time
}
