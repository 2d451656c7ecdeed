import { Option, type Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { naming, UserError } from '../user-error.ts'
import { BEARINGS, MACHINE_CLASSES } from '../vocabulary.ts'
import type { FaultOrders, MachineClass, Reading } from '../vocabulary.ts'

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

export interface SettingsOptions {
  rpm?: number
  machine?: MachineClass
  bearing?: string
  orders?: string
}

export const withSettings = (command: Command) =>
  command
    .addOption(numberOption('--rpm <n>', 'the shaft speed, where the files do not give it'))
    .addOption(
      choiceOption('--machine <class>', 'the ISO size class', Object.keys(MACHINE_CLASSES)),
    )
    .addOption(choiceOption('--bearing <name>', 'the bearing', Object.keys(BEARINGS)))
    .addOption(
      new Option('--orders <BPFO,BPFI,BSF,FTF>', 'or its fault orders').conflicts('bearing'),
    )

export function settingsFrom({ rpm, machine, bearing, orders }: SettingsOptions) {
  const faultOrders = bearing ? BEARINGS[bearing] : orders ? parseOrders(orders) : undefined
  return { rpm, machineClass: machine, faultOrders }
}

function parseOrders(text: string): FaultOrders {
  const parts = text.split(',')
  if (parts.length !== 4) {
    throw new UserError(
      `--orders needs four numbers, and "${text}" has ${parts.length}.`,
      'Write them like 3.585,5.415,2.357,0.398.',
    )
  }
  const [bpfo, bpfi, bsf, ftf] = parts.map((part) => parseNumber(part))
  return { bpfo, bpfi, bsf, ftf }
}
