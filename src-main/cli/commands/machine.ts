import { isDeepStrictEqual } from 'node:util'
import { parseNumber } from '../../formats/number.ts'
import { figure } from '../../reports/wording.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  BEARING_CATALOGUE,
  BEARINGS,
  bearingText,
  everyText,
  MACHINE_CLASSES,
  nameplateText,
  ordersText,
  placementOf,
  PLAIN_SET_UP,
  shaftRatiosOf,
  zoneLimitsOf,
  type Machine,
} from '../../vocabulary.ts'
import type { SetUp } from '../../workflows/set-up/set-up.ts'
import type { Define } from '../definer.ts'
import { withAsset } from '../options.ts'
import { setUpFrom, withSetUp, type SetUpOptions } from '../set-up-options.ts'
import { lines, simulatedNote } from '../text.ts'
import { assetJson, verdictText } from '../verdict-text.ts'

type Sensors = { name: string; unit: string; kind: string }[]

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
      const old = assetId
        ? await api.machine.get({ assetId })
        : { ...PLAIN_SET_UP, name: options.asset }
      if (
        assetId &&
        options.sensor &&
        !old.machine.placements.includes(placementOf(old.machine, options.sensor))
      ) {
        checkSensor(options.sensor, (await api.assets.get({ assetId })).sensors)
      }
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
      const saved = await api.machine.get({ assetId })
      const { machine, nameplate } = saved
      const text = lines(
        verdictText(asset),
        '',
        `Measure: ${everyText(asset.round.everyDays).toLowerCase()} at this level`,
        ...setUpLines(saved),
        ...(isOnlyPictured(saved, asset.sensors) ? [] : shaftLines(machine)),
        ...sensorLines(machine, asset.sensors),
        simulatedNote(asset.simulated),
      )
      return { json: { ...assetJson(asset), nameplate, machine }, text }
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

function setUpLines(setUp: SetUp) {
  const { area, tag, criticality, twins, rpm, machineClass, machine } = setUp
  const nameplate = nameplateText(setUp.nameplate)
  const zones = zoneLimitsOf(setUp)
  const { sensor, pulsesPerTurn } = machine.tachometer ?? {}
  return [
    area && `Area: ${area}`,
    tag && `Tag: ${tag}`,
    criticality && `Criticality: ${criticality}`,
    twins && `Twins: ${twins}`,
    nameplate !== '' && `Nameplate: ${nameplate}`,
    `Speed: ${rpm === null ? 'not set' : `${rpm} rpm`}`,
    sensor && `Tachometer: ${sensor}, ${pulsesPerTurn ? `${pulsesPerTurn} a turn` : 'rpm values'}`,
    `Class: ${machineClass ? MACHINE_CLASSES[machineClass].title : 'not set'}`,
    zones && `Zone limits: ${zones.limits.join(', ')} mm/s RMS, after ${zones.edition}`,
    `Bearing: ${machine.bearing ? bearingText(machine.bearing) : 'not set'}`,
  ]
}

/** Such as a switchboard: nothing says that it turns. */
const isOnlyPictured = ({ rpm, machine }: SetUp, sensors: Sensors) =>
  rpm === null &&
  machine.shafts.length === 1 &&
  sensors.length > 0 &&
  sensors.every(({ kind }) => kind === 'thermal')

function shaftLines({ shafts }: Machine): string[] {
  const ratios = shaftRatiosOf(shafts)
  return shafts.map(({ name, drive }) => {
    const how = drive ? `, by ${drive.by} ${drive.driver}/${drive.driven} from ${drive.from}` : ''
    return `Shaft ${name}: ${figure(ratios.get(name)!, 5)} × the speed${how}`
  })
}

function sensorLines(machine: Machine, sensors: Sensors): string[] {
  const recorded = new Set(sensors.map(({ name }) => placementOf(machine, name)))
  const awaited = machine.placements
    .filter((placement) => !recorded.has(placement))
    .map(({ sensor }) => ({ name: sensor, unit: 'no data yet', kind: null }))
  return [...sensors, ...awaited].map(({ name, unit, kind }) => {
    if (kind === 'thermal') return `Viewpoint ${name} (${unit})`
    const { direction, shaft, bearing, component, end } = placementOf(machine, name)
    const facts = [
      component,
      end && `${end} end`,
      `shaft ${shaft}`,
      direction,
      bearing && `bearing ${bearingText(bearing)}`,
    ]
    return `Sensor ${name} (${unit}): ${facts.filter(Boolean).join(', ')}`
  })
}
