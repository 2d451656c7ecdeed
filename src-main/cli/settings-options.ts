import { Option, type Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { UserError } from '../user-error.ts'
import { BEARINGS, MACHINE_CLASSES, type FaultOrders, type MachineClass } from '../vocabulary.ts'
import { choiceOption, numberOption } from './options.ts'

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
