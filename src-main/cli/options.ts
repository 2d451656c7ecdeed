import { Option, type Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { parseTime } from '../formats/time.ts'
import { naming, UserError } from '../user-error.ts'
import {
  DATE_ORDERS,
  SCALINGS,
  TEMPERATURE_UNITS,
  UNDER_A_THOUSAND,
  WINDOWS,
} from '../vocabulary.ts'
import type { DateOrder, Reading, Scaling, WindowName } from '../vocabulary.ts'

/** `most` is as for `parseNumber`. */
export function numberOption(flags: string, description: string, most?: number): Option {
  const option = new Option(flags, description)
  return option.argParser((text) => naming(option.long!, () => parseNumber(text, { most })))
}

/** A number, or `auto` for the engine's own limit. */
export function limitOption(flags: string, description: string): Option {
  const option = numberOption(flags, `${description}; or auto`, UNDER_A_THOUSAND)
  const asNumber = option.parseArg!
  return option.argParser((text, before) => (text === 'auto' ? text : asNumber(text, before)))
}

export const repeated = (text: string, earlier: string[] = []) => [...earlier, text]

export function timeOption(flags: string, description: string): Option {
  const option = new Option(flags, `${description}, such as "2024-03-14 10:30"`)
  return option.argParser((text) => naming(option.long!, () => parseTime(text)))
}

export const choiceOption = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices)

/** "120-135" or "7", as the first and the last. */
export function parseRange(text: string): [number, number] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? []
  if (Number(first) >= 1 && Number(first) <= Number(last)) return [Number(first), Number(last)]
  throw new UserError(
    `"${text}" is not a range of measurements.`,
    'Give one number or two, counting from 1, such as 120-135.',
  )
}

export const withAsset = (command: Command) =>
  command.requiredOption('--asset <name>', 'the machine')

export interface ReadingOptions {
  rate?: number
  channel?: string[]
  camera?: string
  kelvinPerCount?: number
  temperatureUnit?: string
  dateOrder?: DateOrder
  scaling?: Scaling
  window?: WindowName
}

export const withFrameReading = (command: Command) =>
  command
    .addOption(
      numberOption(
        '--kelvin-per-count <k>',
        'the scale of a 16-bit picture, such as 0.04',
        UNDER_A_THOUSAND,
      ),
    )
    .option('--temperature-unit <unit>', 'of a grid of temperatures: C, F or K')
    .addOption(choiceOption('--date-order <order>', 'of dates such as 03/04/2024', DATE_ORDERS))

export const withReading = (command: Command) =>
  withFrameReading(command)
    .addOption(numberOption('--rate <hz>', 'the sample rate, where the files do not give it'))
    .option(
      '--channel <SOURCE=NAME:KIND:UNIT>',
      'read this channel, such as 5=horizontal:vibration:g (repeat for more)',
      repeated,
    )
    .option('--camera <name>', 'the sensor that thermal pictures belong to; "camera" by default')
    .addOption(
      choiceOption(
        '--scaling <of>',
        'of a spectrum’s amplitudes, where its file does not say',
        Object.keys(SCALINGS),
      ),
    )
    .addOption(
      choiceOption(
        '--window <name>',
        'of a spectrum, where its file does not say',
        Object.keys(WINDOWS),
      ),
    )

export async function readingFrom(options: ReadingOptions): Promise<Reading> {
  const { rate, channel, camera, kelvinPerCount, temperatureUnit, dateOrder } = options
  const unit = temperatureUnit === undefined ? undefined : temperatureUnitFrom(temperatureUnit)
  const frames = { sensor: camera, kelvinPerCount, unit }
  const { scaling, window } = options
  const reading = { rateHz: rate, dateOrder, scaling, window, frames }
  if (!channel) return reading
  const { parseChannelOption } = await import('../formats/reading.ts')
  return { ...reading, channels: channel.map(parseChannelOption) }
}

function temperatureUnitFrom(text: string) {
  const letter = text
    .normalize('NFKC')
    .replace(/^(°|deg)/i, '')
    .toUpperCase()
  const unit = TEMPERATURE_UNITS.find((known) => known.at(-1) === letter)
  if (!unit) throw new UserError(`"${text}" is not a unit of temperature.`, 'Give C, F or K.')
  return unit
}
