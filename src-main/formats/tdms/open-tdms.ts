import { UserError } from '../../user-error.ts'
import { bytesOfFile } from '../bytes.ts'
import type { File } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { OpenedFile } from '../recording.ts'
import { rateOfStep } from '../sample-step.ts'
import type { Cursor } from '../sample-types.ts'
import { noWaveform, openSeries, type Series, type Times } from '../series.ts'
import { splitLabel, timeLabel } from '../text/labels.ts'
import { originIn } from '../text/properties.ts'
import { believableTime } from '../time.ts'
import { isUnit, secondsIn } from '../units.ts'
import { TEXT, TIMESTAMP, type Properties } from './metadata.ts'
import { finalScale, openScaled } from './scaling.ts'
import { readSegments, type TdmsObject } from './segments.ts'
import { countSamples, openStored } from './stored-values.ts'

/** `/'group'/'channel'`, with any quote in a name doubled. */
const CHANNEL_PATH = /^(\/'((?:[^']|'')*)')\/'((?:[^']|'')*)'$/s
const SECONDS_FROM_1904_TO_1970 = 2_082_844_800

interface Channel extends TdmsObject {
  groupPath: string
  group: string
  name: string
  length: number
}

export function openTdms(file: File): Promise<OpenedFile> {
  const bytes = bytesOfFile(file)
  const { objects, segments } = readSegments(bytes)
  const channels = channelsOf(objects, countSamples(segments))
  const open = (channel: Channel): Cursor => {
    checkConsistent(channel)
    return openScaled(channel.name, scalesOf(channel, objects), (scale) =>
      openStored(bytes, segments, channel.path, scale),
    )
  }
  const usable = channels.filter((channel) => whyNoWaveform(channel) === null)
  checkLimit(usable.length, 'channels')
  const clocks = new Map<Channel, Times>()
  for (const channel of usable) {
    const label = clockLabel(channel)
    const placeOf = (index: number) => `sample ${index + 1} of "${channel.name}"`
    if (label)
      clocks.set(channel, { ...label, length: channel.length, placeOf, open: () => open(channel) })
  }
  const signals = usable.filter((channel) => !clocks.has(channel))
  if (signals.length === 0) {
    const held = channels.map((one) => `${one.name} (${whyNoWaveform(one) ?? 'times'})`)
    throw noWaveform(held, 'Log the signal as a waveform of real numbers.')
  }
  const series = signals.map((channel): Series => {
    const { group, name, length } = channel
    const isShared = signals.some((other) => other !== channel && other.name === name)
    const rateHz = rateOf(channel.properties)
    const clock = [...clocks.keys()].find((one) => one.group === group && one.length === length)
    return {
      name: isShared ? `${group}/${name}` : name,
      statedUnit: unitOf(channel),
      rateHz,
      length,
      times: rateHz === null && clock ? clocks.get(clock) : undefined,
      open: () => open(channel),
    }
  })
  const origin = originIn(
    [...objects.values()].flatMap(({ properties }) =>
      [...properties.keys()].map((key) => `${key}: ${textOf(properties, key)}`),
    ),
  )
  return openSeries({ format: 'TDMS', time: startOf(signals[0].properties), origin }, series)
}

function channelsOf(objects: Map<string, TdmsObject>, lengths: Map<string, number>): Channel[] {
  return [...objects.values()].flatMap((object) => {
    const parts = object.path.length < 2000 && CHANNEL_PATH.exec(object.path)
    if (!parts) return []
    const [group, name] = parts.slice(2).map((part) => part.replaceAll("''", "'"))
    return { ...object, groupPath: parts[1], group, name, length: lengths.get(object.path) ?? 0 }
  })
}

function whyNoWaveform({ length, hasData, index, properties }: Channel): string | null {
  if (!hasData) return 'no samples'
  if (length === 0) return index?.code === TEXT ? 'text' : 'not plain numbers'
  if (length === 1) return 'one number'
  const axis = `${textOf(properties, 'wf_xname')} ${textOf(properties, 'wf_xunit_string')}`
  return /frequen|hz$/i.test(axis) ? 'a spectrum' : null
}

function clockLabel({ name, index, properties }: Channel) {
  if (index?.code === TIMESTAMP) return { secondsPerTick: 1 }
  const label = splitLabel(name)
  return timeLabel({ ...label, unit: textOf(properties, 'unit_string') || label.unit })
}

/** A channel without scales of its own takes its group's, or the file's. */
function scalesOf(channel: Channel, objects: Map<string, TdmsObject>): Properties {
  if (channel.properties.has('NI_Scaling_Status')) return channel.properties
  const owners = [channel, objects.get(channel.groupPath), objects.get('/')]
  return (owners.find((one) => one && finalScale(one.properties) !== null) ?? channel).properties
}

function unitOf({ name, properties }: Channel): string | null {
  // The unit is that of the scaled values, so counts whose scale is missing have none.
  const isUnscaled = properties.get('NI_Scaling_Status') === 'unscaled'
  if (isUnscaled && finalScale(properties) === null) return null
  const inName = splitLabel(name).unit ?? ''
  const stated = textOf(properties, 'unit_string') || textOf(properties, 'NI_UnitDescription')
  return stated || (isUnit(inName) ? inName : null)
}

function rateOf(properties: Properties): number | null {
  const seconds = secondsIn(textOf(properties, 'wf_xunit_string') || 's')
  return seconds && rateOfStep(Number(properties.get('wf_increment')) * seconds)
}

function startOf(properties: Properties): number | null {
  const start =
    Number(properties.get('wf_start_time')) + Number(properties.get('wf_start_offset') ?? 0)
  return believableTime((start - SECONDS_FROM_1904_TO_1970).toFixed(3))
}

function checkConsistent({ name, isInconsistent }: Channel): void {
  if (!isInconsistent) return
  throw new UserError(
    `The rate, unit or scale of "${name}" changes partway through the file.`,
    'Log each recording to a file of its own, or leave this channel out.',
  )
}

function textOf(properties: Properties, name: string): string {
  return String(properties.get(name) ?? '').trim()
}
