import { rmSync } from 'node:fs'
import { ROUTE_FAULTS } from '../../src-main/acquisition/plant/defect.ts'
import {
  ROUTE_VISITS,
  simulateMachine,
  simulateVisit,
} from '../../src-main/acquisition/plant/route.ts'
import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { listCases } from '../../src-main/history/cases.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { range } from '../../src-main/signal/statistics.ts'
import { gradeAsset } from '../../src-main/workflows/health/grade-asset.ts'
import { publicData } from '../support/public-data.ts'
import { scratchFolder } from '../support/scratch.ts'
import { openService } from '../support/service.ts'

const MACHINES = 200
const MOST_FALSE_CASES = 2
/** A machine's year takes 8 MB. */
const MACHINES_A_WORKSPACE = 5

const percent = (items, holds) => (100 * items.filter(holds).length) / items.length

/**
 * Stores and grades a simulated machine's visits in turn, with its class and speed but no bearing.
 * `casesByVisit` holds all its cases as they stood after each. It is `caught` when it had one case,
 * at the right place, before the last visit, and no other by the end.
 */
export function runMachine(workspace, machine) {
  const { id: assetId } = ensureAsset(workspace, machine.name, true)
  updateAsset(workspace, assetId, { rpm: machine.rpm, machineClass: machine.machineClass })
  const casesByVisit = range(ROUTE_VISITS).map((visit) => {
    workspace.transaction(() => {
      for (const capture of simulateVisit(machine, visit)) {
        storeMeasurement(workspace, assetId, { ...capture, spaced: false, file: null, group: null })
      }
    })
    gradeAsset(workspace, assetId)
    return listCases(workspace, assetId)
  })
  const [inTime, atEnd] = casesByVisit.slice(-2)
  const isPlaced = ({ sensor }) => machine.defect?.sensors.includes(sensor) ?? false
  return {
    assetId,
    casesByVisit,
    everHadCase: casesByVisit.some((cases) => cases.length > 0),
    caught: inTime.length === 1 && atEnd.length === 1 && isPlaced(inTime[0]),
  }
}

function runMachines(machines) {
  const groups = Map.groupBy(machines, (_, at) => Math.floor(at / MACHINES_A_WORKSPACE))
  return [...groups.values()].flatMap((group) => {
    const workspace = openWorkspace(scratchFolder())
    const runs = group.map((machine) => ({ ...runMachine(workspace, machine), machine }))
    workspace.close()
    rmSync(workspace.folder, { recursive: true })
    return runs
  })
}

export function evalRoute(record, { seed }) {
  const healthy = runMachines(range(MACHINES).map((index) => simulateMachine({ seed, index })))
  const spared = healthy.filter(({ everHadCase }) => !everHadCase).length
  record(
    `route: healthy machines of ${MACHINES} that never get a case`,
    spared,
    MACHINES - MOST_FALSE_CASES,
  )

  const faulty = runMachines(
    range(MACHINES).map((at) =>
      simulateMachine({
        seed,
        index: MACHINES + at,
        fault: ROUTE_FAULTS[at % ROUTE_FAULTS.length],
      }),
    ),
  )
  const isCaught = ({ caught }) => caught
  record('route: one case, at the right place, in time (%)', percent(faulty, isCaught), 95)
  for (const [fault, runs] of Map.groupBy(faulty, ({ machine }) => machine.defect.fault)) {
    record(`route, ${fault}: the same (%)`, percent(runs, isCaught))
  }

  const misses = {
    'a case before the fault began': ({ casesByVisit, machine }) =>
      casesByVisit[machine.defect.onset - 1].length > 0,
    'no case in time': ({ casesByVisit }) => casesByVisit.at(-2).length === 0,
    'more than one case': ({ casesByVisit }) => casesByVisit.at(-1).length > 1,
  }
  for (const [miss, holds] of Object.entries(misses))
    record(`route: ${miss} (%)`, percent(faulty, holds))
}

const WHOLE = { folder: 'femto', intervalSeconds: 10, columns: ['5', '6'] }
const THINNED = { folder: 'femto-thinned', intervalSeconds: 40, columns: ['1', '2'] }

const LIVES = [
  { ...WHOLE, name: 'Bearing1_1', rpm: 1800, targets: { lifeLeft: 65 } },
  { ...THINNED, name: 'Bearing1_2', rpm: 1800, targets: { firstQuarter: 90 } },
  // It wears early.
  { ...THINNED, name: 'Bearing2_1', rpm: 1650, targets: {} },
  { ...THINNED, name: 'Bearing2_2', rpm: 1650, targets: { firstQuarter: 90 } },
  { ...WHOLE, name: 'Bearing3_1', rpm: 1500, targets: { firstQuarter: 90 } },
  { ...THINNED, name: 'Bearing3_2', rpm: 1500, targets: { firstQuarter: 90 } },
]

const isNormal = ({ level }) => level === 0
const isRaised = ({ level }) => level > 0

/** Imports into a workspace of its own, and gives the verdict as it stood at each measurement. */
async function historyOf(request) {
  const { api, close, workspaceFolder } = openService()
  try {
    const { assetId, rejected } = await api.imports.run(request)
    if (rejected.length > 0) throw new Error(`${rejected[0].file}: ${rejected[0].reason}`)
    return (await api.health.history({ assetId })).measurements
  } finally {
    await close()
    rmSync(workspaceFolder, { recursive: true })
  }
}

export async function evalEarlyWarning(record) {
  for (const { name, rpm, folder, intervalSeconds, columns, targets } of LIVES) {
    const channels = ['horizontal', 'vertical'].map((sensor, at) => ({
      source: columns[at],
      name: sensor,
      kind: 'vibration',
      unit: 'g',
    }))
    const life = await historyOf({
      asset: name,
      paths: [publicData(folder, name)],
      reading: { rateHz: 25_600, channels },
      intervalSeconds,
      settings: { rpm },
    })
    const lifeLeft = 100 * (1 - (life.findLastIndex(isNormal) + 1) / life.length)
    const firstQuarter = percent(life.slice(0, Math.floor(life.length / 4)), isNormal)
    record(`early warning, ${name}: life left after normal (%)`, lifeLeft, targets.lifeLeft)
    record(`early warning, ${name}: first quarter normal (%)`, firstQuarter, targets.firstQuarter)
    record(`early warning, ${name}: last level`, life.at(-1).level ?? 0, 1)
  }
}

const FAN_CHANNELS = [
  { source: 'Frequenza Uscita', name: 'drive', kind: 'speed', unit: 'Hz' },
  ...['X', 'Z'].flatMap((axis) => [
    {
      source: `${axis}_Axis_High_Frequency_RMS_Acceleration`,
      name: `${axis} acceleration`,
      kind: 'vibration',
      unit: 'g',
    },
    {
      source: `${axis}_Axis_RMS_Velocity`,
      name: `${axis} velocity`,
      kind: 'vibration',
      unit: 'mm/s',
    },
  ]),
]

export async function evalFanLog(record) {
  const log = await historyOf({
    asset: 'Dryer fan',
    paths: [publicData('field', 'fan-2020.csv')],
    reading: { channels: FAN_CHANNELS },
  })
  // The log's times have no offset, so they are read as local, as these are.
  const midnight = (day) => new Date(`2020-${day}T00:00`).getTime()
  const before = log.filter(({ time }) => time >= midnight('08-24') && time < midnight('10-20'))
  const after = log.filter(({ time }) => time >= midnight('10-22'))
  record('fan log: normal from 24 August to 19 October (%)', percent(before, isNormal), 98)
  record('fan log: raised from 22 October (%)', percent(after, isRaised), 98)
}
