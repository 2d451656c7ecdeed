import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { readNumber } from '../number.ts'
import { rateOfStep, roundingOf } from '../sample-step.ts'
import { believableTime } from '../time.ts'
import { secondsIn } from '../units.ts'

/** Heads the row of channel names, which ends a segment's header. */
export const NAMES_KEY = 'X_Value'

/** The rows of a header by their first cell. A channel's values stand in its column. */
export type Fields = Map<string, string[]>

export interface LvmChannel {
  name: string
  unit: string
  /** From 0, as is `xColumn`, which is null where the file lists no times for the channel. */
  column: number
  xColumn: number | null
  /** In each packet that was written. The last packet may be shorter. */
  packetSamples: number
  /** "Time" or "Frequency". */
  dimension: string
  /** As written. */
  step: string
  /** Milliseconds since 1970 UTC, and seconds from then to the first sample. */
  time: number | null
  offset: number
  secondsPerTick: number | null
}

export function channelsOf(fields: Fields, xColumns: string): LvmChannel[] {
  const names = fields.get(NAMES_KEY)!
  checkLimit(names.length / 2, 'channels')
  const count = Number(fields.get('Channels')?.[1])
  if (!['No', 'One', 'Multi'].includes(xColumns))
    throw damaged('it does not say where its times are')
  const isMulti = xColumns === 'Multi'
  if (!(
    Number.isInteger(count) &&
    count > 0 &&
    count * (isMulti ? 2 : 1) <= names.length - (isMulti ? 0 : 1)
  )) {
    throw damaged('its header does not name the channels that it claims')
  }
  return Array.from({ length: count }, (_, index) => {
    const column = 1 + index * (isMulti ? 2 : 1)
    const field = (key: string) => unescape(fields.get(key)?.[column] ?? '')
    return {
      name: field(NAMES_KEY),
      unit: field('Y_Unit_Label'),
      column,
      xColumn: isMulti ? column - 1 : xColumns === 'One' ? 0 : null,
      packetSamples: Number(field('Samples') || Infinity),
      dimension: field('X_Dimension') || 'Time',
      step: field('Delta_X'),
      time: believableTime(`${field('Date')} ${field('Time')}`),
      offset: numberIn(field('X0')) || 0,
      secondsPerTick: secondsIn(field('X_Unit_Label') || 's'),
    }
  })
}

/** Single values are written with a step of 1, whatever their pace. */
export function statedRate({ step, packetSamples, secondsPerTick }: LvmChannel): number | null {
  if (!secondsPerTick || (packetSamples === 1 && numberIn(step) === 1)) return null
  return rateOfStep(numberIn(step) * secondsPerTick, roundingOf(step))
}

const numberIn = (text: string) => readNumber(text, text.includes(',') ? ',' : '.')

/** A separator or line break within text is written as a backslash and its code. */
function unescape(text: string): string {
  return text
    .replace(/\\(09|0A|0D|2C|5C)/g, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\s+/g, ' ')
    .trim()
}
