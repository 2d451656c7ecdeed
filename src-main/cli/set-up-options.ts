import type { Command } from 'commander'
import { parseNumber } from '../formats/number.ts'
import { naming, UserError } from '../user-error.ts'
import {
  COMPONENTS,
  CRITICALITIES,
  DIRECTIONS,
  ENDS,
  placementOf,
  TEMPLATE_NAMES,
  type Component,
  type Criticality,
  type Direction,
  type End,
  type FittedBearing,
  type Machine,
  type Nameplate,
  type Shaft,
  type TemplateName,
  type ZoneLimits,
} from '../vocabulary.ts'
import { applyTemplate } from '../workflows/set-up/machine-checks.ts'
import type { SetUp } from '../workflows/set-up/set-up.ts'
import { choiceOption, numberOption, repeated } from './options.ts'
import { bearingFrom, numbersLike, withSettings, type SettingsOptions } from './settings-options.ts'

export interface SetUpOptions extends Omit<SettingsOptions, 'rpm'> {
  rpm?: number | false
  rename?: string
  area?: string
  tag?: string
  criticality?: Criticality | ''
  twins?: string
  make?: string
  model?: string
  serial?: string
  kw?: string
  volts?: string
  amps?: string
  template?: TemplateName
  designation?: string
  component?: Component
  end?: End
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
    .option('--tag <text>', 'its name in the maintenance system; "" for none')
    .addOption(
      choiceOption('--criticality <level>', 'what its failure costs', [...CRITICALITIES, '']),
    )
    .option('--twins <group>', 'the name that it shares with its twins; "" for none')
    .option('--make <text>', 'from its nameplate, like the next five; "" for none')
    .option('--model <text>', 'its model')
    .option('--serial <text>', 'its serial number')
    .option('--kw <n>', 'its power')
    .option('--volts <n>', 'its voltage')
    .option('--amps <n>', 'its current')
    .addOption(choiceOption('--template <name>', 'add the usual measuring points', TEMPLATE_NAMES))
    .option('--designation <text>', 'of a bearing that the catalogue lacks, such as 6310-2Z/C3')
    .option('--limits <AB,BC,CD>', 'its own zone limits in mm/s RMS; "" for the class’s')
    .option('--gear <SHAFT=FROM:TEETH/TEETH>', 'a shaft driven by gears, driver first', repeated)
    .option('--belt <SHAFT=FROM:SIZE/SIZE>', 'a shaft driven by a belt, driver first', repeated)
    .option('--remove-shaft <name>', 'a shaft to take away')
    .option('--sensor <name>', 'the sensor that the bearing, direction and shaft are for')
    .addOption(choiceOption('--direction <way>', 'that sensor’s direction', DIRECTIONS))
    .option('--shaft <name>', 'that sensor’s shaft')
    .addOption(choiceOption('--component <part>', 'what that sensor is on', COMPONENTS))
    .addOption(choiceOption('--end <end>', 'and at which end', ENDS))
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
  const machine = { ...setUp.machine, shafts: shaftsFrom(options, setUp.machine.shafts) }
  return {
    name: rename,
    area: (options.area ?? setUp.area) || null,
    tag: (options.tag ?? setUp.tag) || null,
    criticality: (options.criticality ?? setUp.criticality) || null,
    twins: (options.twins ?? setUp.twins) || null,
    nameplate: nameplateFrom(options, setUp.nameplate),
    rpm: rpm === false ? null : rpm,
    machineClass,
    zoneLimits: options.limits === undefined ? keptLimits : parseLimits(options.limits),
    machine: {
      ...withBearing(
        options,
        options.template ? applyTemplate(machine, options.template) : machine,
      ),
      tachometer: tachometerFrom(options, setUp.machine),
    },
  }
}

function nameplateFrom(options: SetUpOptions, old: Nameplate): Nameplate {
  function rating(option: 'kw' | 'volts' | 'amps', stated: number | null) {
    const text = options[option]
    if (text === undefined) return stated
    return text ? naming(`--${option}`, () => parseNumber(text)) : null
  }
  return {
    make: (options.make ?? old.make) || null,
    model: (options.model ?? old.model) || null,
    serial: (options.serial ?? old.serial) || null,
    powerKw: rating('kw', old.powerKw),
    volts: rating('volts', old.volts),
    amps: rating('amps', old.amps),
  }
}

/** Figures alone describe the bearing that is there. Another designation alone is another bearing. */
function fittedFrom(options: SetUpOptions, old: FittedBearing | null): FittedBearing | null {
  const described = bearingFrom(options)
  const { designation = old?.designation } = options
  if (!described && designation === old?.designation) return old
  if (!designation || options.bearing) return described ?? null
  return { ...described, designation }
}

function parseLimits(text: string): ZoneLimits | null {
  if (!text) return null
  const [ab, bc, cd] = numbersLike('1.4,2.8,4.5', '--limits', text)
  return [ab, bc, cd]
}

/** The bearing is the named sensor's, or else the machine's. */
function withBearing(options: SetUpOptions, machine: Machine): Machine {
  const { component, end } = options
  if (!options.sensor) {
    if (!options.direction && !options.shaft && !component && !end)
      return { ...machine, bearing: fittedFrom(options, machine.bearing) }
    throw new UserError(
      '--direction, --shaft, --component and --end describe a sensor.',
      'Name it with --sensor.',
    )
  }
  const old = placementOf(machine, options.sensor)
  const { direction = old.direction, shaft = old.shaft } = options
  const placement = {
    ...old,
    direction,
    shaft,
    bearing: fittedFrom(options, old.bearing),
    ...(component && { component }),
    ...(end && { end }),
  }
  const at = machine.placements.indexOf(old)
  const placements =
    at < 0 ? [...machine.placements, placement] : machine.placements.with(at, placement)
  return { ...machine, placements }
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
