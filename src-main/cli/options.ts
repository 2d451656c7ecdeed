import { Option, type Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { naming } from '../user-error.ts'
import type { Reading } from '../vocabulary.ts'

export function numberOption(flags: string, description: string): Option {
  const option = new Option(flags, description)
  return option.argParser((text) => naming(option.long!, () => parseNumber(text)))
}

export const choiceOption = (flags: string, description: string, choices: readonly string[]) =>
  new Option(flags, description).choices(choices)

export const withAsset = (command: Command) =>
  command.requiredOption('--asset <name>', 'the machine')

export interface ReadingOptions {
  rate?: number
  channel?: string[]
}

export const withReading = (command: Command) =>
  command
    .addOption(numberOption('--rate <hz>', 'the sample rate, where the files do not give it'))
    .option(
      '--channel <SOURCE=NAME:KIND:UNIT>',
      'read this channel, such as 5=horizontal:vibration:g (repeat for more)',
      (text: string, earlier: string[] = []) => [...earlier, text],
    )

export async function readingFrom({ rate, channel }: ReadingOptions): Promise<Reading> {
  if (!channel) return { rateHz: rate }
  const { parseChannelOption } = await import('../formats/reading.ts')
  return { rateHz: rate, channels: channel.map(parseChannelOption) }
}
