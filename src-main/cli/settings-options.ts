import { Option, type Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { naming, UserError } from '../user-error.ts'
import {
  BEARINGS,
  MACHINE_CLASSES,
  ordersOf,
  UNDER_A_THOUSAND,
  type Bearing,
  type MachineClass,
} from '../vocabulary.ts'
import { checkGeometry } from '../workflows/set-up/machine-checks.ts'
import { choiceOption, numberOption } from './options.ts'

export interface SettingsOptions {
  rpm?: number
  machine?: MachineClass
  bearing?: string
  orders?: string
  geometry?: string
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
    .addOption(
      new Option(
        '--geometry <ELEMENTS,DIAMETER,PITCH,ANGLE>',
        'or its geometry, in mm and degrees',
      ).conflicts(['bearing', 'orders']),
    )

export function settingsFrom(options: SettingsOptions) {
  const bearing = bearingFrom(options)
  return {
    rpm: options.rpm,
    machineClass: options.machine,
    faultOrders: bearing && ordersOf(bearing),
  }
}

export function bearingFrom(options: Omit<SettingsOptions, 'rpm'>): Bearing | undefined {
  if (options.bearing) return { name: options.bearing }
  if (options.orders) {
    const [bpfo, bpfi, bsf, ftf] = numbersLike(
      '3.585,5.415,2.357,0.398',
      '--orders',
      options.orders,
    )
    return { orders: { bpfo, bpfi, bsf, ftf } }
  }
  if (!options.geometry) return undefined
  const numbers = numbersLike('9,7.94,39.04,0', '--geometry', options.geometry)
  const [elements, elementMm, pitchMm, contactDegrees] = numbers
  const geometry = { elements, elementMm, pitchMm, contactDegrees }
  checkGeometry(geometry)
  return { geometry }
}

/** As many numbers as `example` has. */
export function numbersLike(example: string, flag: string, text: string): number[] {
  const [parts, wanted] = [text.split(','), example.split(',').length]
  if (parts.length !== wanted) {
    throw new UserError(
      `${flag} needs ${wanted === 3 ? 'three' : 'four'} numbers, and "${text}" has ${parts.length}.`,
      `Write them like ${example}.`,
    )
  }
  return parts.map((part) => naming(flag, () => parseNumber(part, { most: UNDER_A_THOUSAND })))
}
