import type { Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { naming, UserError } from '../user-error.ts'
import {
  DIRECTIONS,
  placementOf,
  type Direction,
  type Machine,
  type Shaft,
  type ZoneLimits,
} from '../vocabulary.ts'
import type { SetUp } from '../workflows/set-up/set-up.ts'
import { choiceOption, numberOption, repeated } from './options.ts'
import { bearingFrom, numbersLike, withSettings, type SettingsOptions } from './settings-options.ts'

export interface SetUpOptions extends Omit<SettingsOptions, 'rpm'> {
  rpm?: number | false
  rename?: string
  area?: string
  limits?: string
  gear?: string[]
  belt?: string[]
  removeShaft?: string
  sensor?: string
  direction?: Direction
  shaft?: string
  tachometer?: string
  pulses?: number
}

export const withSetUp = (command: Command) =>
  withSettings(command)
    .option('--no-rpm', 'it has no usual speed')
    .option('--rename <name>', 'its new name')
    .option('--area <text>', 'its part of the plant; "" for none')
    .option('--limits <AB,BC,CD>', 'its own zone limits in mm/s RMS; "" for the class’s')
    .option('--gear <SHAFT=FROM:TEETH/TEETH>', 'a shaft driven by gears, driver first', repeated)
    .option('--belt <SHAFT=FROM:SIZE/SIZE>', 'a shaft driven by a belt, driver first', repeated)
    .option('--remove-shaft <name>', 'a shaft to take away')
    .option('--sensor <name>', 'the sensor that the bearing, direction and shaft are for')
    .addOption(choiceOption('--direction <way>', 'that sensor’s direction', DIRECTIONS))
    .option('--shaft <name>', 'that sensor’s shaft')
    .option('--tachometer <sensor>', 'the channel that gives the speed; "" for none')
    .addOption(numberOption('--pulses <n>', 'its pulses a turn, unless it holds rpm values'))

/** `setUp` with what the options change. */
export function setUpFrom(options: SetUpOptions, setUp: SetUp): SetUp {
  const {
    rename = setUp.name,
    rpm = setUp.rpm,
    machine: machineClass = setUp.machineClass,
  } = options
  const keptLimits = machineClass === setUp.machineClass ? setUp.zoneLimits : null
  return {
    name: rename,
    area: (options.area ?? setUp.area) || null,
    rpm: rpm === false ? null : rpm,
    machineClass,
    zoneLimits: options.limits === undefined ? keptLimits : parseLimits(options.limits),
    machine: {
      ...withBearing(options, setUp.machine),
      shafts: shaftsFrom(options, setUp.machine.shafts),
      tachometer: tachometerFrom(options, setUp.machine),
    },
  }
}

function parseLimits(text: string): ZoneLimits | null {
  if (!text) return null
  const [ab, bc, cd] = numbersLike('1.4,2.8,4.5', '--limits', text)
  return [ab, bc, cd]
}

/** The bearing is the named sensor's, or else the machine's. */
function withBearing(options: SetUpOptions, machine: Machine): Machine {
  const bearing = bearingFrom(options)
  if (!options.sensor) {
    if (!options.direction && !options.shaft)
      return { ...machine, bearing: bearing ?? machine.bearing }
    throw new UserError('--direction and --shaft describe a sensor.', 'Name it with --sensor.')
  }
  const old = placementOf(machine, options.sensor)
  const { direction = old.direction, shaft = old.shaft } = options
  const placement = { ...old, direction, shaft, bearing: bearing ?? old.bearing }
  return { ...machine, placements: [...machine.placements.filter((one) => one !== old), placement] }
}

function tachometerFrom({ tachometer, pulses }: SetUpOptions, machine: Machine) {
  if (tachometer) return { sensor: tachometer, pulsesPerTurn: pulses ?? null }
  if (pulses === undefined) return tachometer === undefined ? machine.tachometer : null
  throw new UserError('--pulses describes a tachometer.', 'Name its channel with --tachometer.')
}

/** A shaft that is named again is replaced. New ones go after those that drive them. */
function shaftsFrom({ gear = [], belt = [], removeShaft }: SetUpOptions, old: Shaft[]): Shaft[] {
  const shafts = new Map(old.map((shaft) => [shaft.name, shaft]))
  if (removeShaft !== undefined && !shafts.delete(removeShaft)) {
    throw new UserError(
      `The asset has no shaft named "${removeShaft}".`,
      `It has ${[...shafts.keys()].join(', ')}.`,
    )
  }
  const waiting = [
    ...gear.map((text) => parseShaft(text, 'gear')),
    ...belt.map((text) => parseShaft(text, 'belt')),
  ]
  while (waiting.length > 0) {
    const driven = waiting.findIndex(({ drive }) => shafts.has(drive.from))
    const [shaft] = waiting.splice(Math.max(0, driven), 1)
    shafts.set(shaft.name, shaft)
  }
  return [...shafts.values()]
}

function parseShaft(text: string, by: 'gear' | 'belt') {
  const [, name, from, ...sizes] = /^([^=]+)=(.+):([^:/]+)\/([^:/]+)$/.exec(text) ?? []
  if (!name) {
    throw new UserError(`--${by} cannot be read: "${text}".`, 'Write it like output=input:23/67.')
  }
  const [driver, driven] = sizes.map((size) => naming(`--${by}`, () => parseNumber(size)))
  return { name, drive: { from, by, driver, driven } }
}
