import { isDeepStrictEqual } from 'node:util'
import { parseNumber } from '../../formats/number.ts'
import { figure } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  BEARING_CATALOGUE,
  BEARINGS,
  everyText,
  MACHINE_CLASSES,
  ordersOf,
  ordersText,
  placementOf,
  PLAIN_SET_UP,
  shaftRatiosOf,
  zoneLimitsOf,
  type Bearing,
  type Machine,
} from '../../vocabulary.ts'
import type { SetUp } from '../../workflows/set-up/set-up.ts'
import type { Define } from '../definer.ts'
import { withAsset } from '../options.ts'
import { setUpFrom, withSetUp, type SetUpOptions } from '../set-up-options.ts'
import { lines, simulatedNote } from '../text.ts'
import { assetJson, verdictText } from '../verdict-text.ts'

type Sensors = { name: string; unit: string }[]

export function addMachineCommands(define: Define): void {
  define<SetUpOptions & { asset: string; create?: boolean; measureEveryDays?: string }>({
    usage: 'asset',
    summary: 'show an asset’s verdict and set-up, and change what is given',
    configure: (command) =>
      withSetUp(withAsset(command).option('--create', 'make it, before it has any data')).option(
        '--measure-every-days <n>',
        'while it is normal; "none" takes the plant’s',
      ),
    ifAbsent: ({ create }) => (create ? 'create' : 'empty'),
    async run({ api, assetId: findId, options }) {
      let assetId = options.create ? undefined : await findId()
      if (assetId && options.sensor) {
        checkSensor(options.sensor, (await api.assets.get({ assetId })).sensors)
      }
      const old = assetId
        ? await api.machine.get({ assetId })
        : { ...PLAIN_SET_UP, name: options.asset }
      const setUp = setUpFrom(options, old)
      if (!assetId || !isDeepStrictEqual(setUp, old)) {
        assetId = (await api.machine.save({ assetId, setUp })).assetId
      }
      const { measureEveryDays: every } = options
      if (every !== undefined) {
        const days =
          every === 'none' ? null : naming('--measure-every-days', () => parseNumber(every))
        await api.plant.setInterval({ assetId, measureEveryDays: days })
      }
      const asset = await api.assets.get({ assetId })
      const { machine } = await api.machine.get({ assetId })
      const text = lines(
        verdictText(asset),
        '',
        `Measure: ${everyText(asset.round.everyDays).toLowerCase()} at this level`,
        ...setUpLines({ ...asset, machine }),
        ...shaftLines(machine),
        ...sensorLines(machine, asset.sensors),
        simulatedNote(asset.simulated),
      )
      return { json: { ...assetJson(asset), machine }, text }
    },
  })

  define<{ asset: string; sensor: string; to: string; merge?: boolean }>({
    usage: 'rename-sensor',
    summary: 'rename a sensor, or merge it into another, keeping the labels',
    configure: (command) =>
      withAsset(command)
        .requiredOption('--sensor <name>', 'what it is called now')
        .requiredOption('--to <name>', 'what it is to be called')
        .option('--merge', 'a sensor has that name already, and the two are one'),
    async run({ api, assetId, options: { sensor, to: name, merge: merges } }) {
      const json = await api.machine.renameSensor({
        assetId: await assetId(),
        sensor,
        name,
        merges,
      })
      return { json, text: lines(...json.sentences, 'Done.') }
    },
  })

  define({
    usage: 'bearings',
    summary: 'list the bearing catalogue, with the source of each entry',
    async run() {
      const bearings = Object.entries(BEARING_CATALOGUE).map(([name, entry]) => ({
        name,
        ...entry,
        orders: BEARINGS[name],
      }))
      const entries = bearings.map(
        ({ name, title, orders, source }) =>
          `${name}: ${title}\n  ${ordersText(orders)}\n  ${source}`,
      )
      return { json: { bearings }, text: lines(...entries) }
    },
  })
}

/** Until the first measurement nobody knows the sensors, so any name is taken. */
function checkSensor(given: string, sensors: Sensors): void {
  const names = sensors.map(({ name }) => name)
  if (names.length === 0 || names.some((name) => name.toLowerCase() === given.toLowerCase())) return
  throw new UserError(`The asset has no sensor named "${given}".`, `It has ${names.join(', ')}.`)
}

const bearingText = (bearing: Bearing) =>
  'name' in bearing ? bearing.name : ordersText(ordersOf(bearing))

function setUpLines(setUp: SetUp) {
  const { area, rpm, machineClass, machine } = setUp
  const zones = zoneLimitsOf(setUp)
  const { sensor, pulsesPerTurn } = machine.tachometer ?? {}
  return [
    area && `Area: ${area}`,
    `Speed: ${rpm === null ? 'not set' : `${rpm} rpm`}`,
    sensor && `Tachometer: ${sensor}, ${pulsesPerTurn ? `${pulsesPerTurn} a turn` : 'rpm values'}`,
    `Class: ${machineClass ? MACHINE_CLASSES[machineClass].title : 'not set'}`,
    zones && `Zone limits: ${zones.limits.join(', ')} mm/s RMS, after ${zones.edition}`,
    `Bearing: ${machine.bearing ? bearingText(machine.bearing) : 'not set'}`,
  ]
}

function shaftLines({ shafts }: Machine): string[] {
  const ratios = shaftRatiosOf(shafts)
  return shafts.map(({ name, drive }) => {
    const how = drive ? `, by ${drive.by} ${drive.driver}/${drive.driven} from ${drive.from}` : ''
    return `Shaft ${name}: ${figure(ratios.get(name)!, 5)} × the speed${how}`
  })
}

function sensorLines(machine: Machine, sensors: Sensors): string[] {
  const known =
    sensors.length > 0
      ? sensors
      : machine.placements.map(({ sensor }) => ({ name: sensor, unit: 'no data yet' }))
  return known.map(({ name, unit }) => {
    const { direction, shaft, bearing } = placementOf(machine, name)
    const facts = [`shaft ${shaft}`, direction, bearing && `bearing ${bearingText(bearing)}`]
    return `Sensor ${name} (${unit}): ${facts.filter(Boolean).join(', ')}`
  })
}
