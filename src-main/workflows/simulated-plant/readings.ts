import { simulateLog, type LoggedMachine } from '../../acquisition/plant/logs.ts'
import type { PlantRoute, VisitedMachine } from '../../acquisition/plant/roster.ts'
import { simulateYear, type Simulation } from '../../acquisition/plant/year.ts'
import { storeLog } from '../../history/store-log.ts'
import { storeMeasurement } from '../../history/store-measurement.ts'
import type { Workspace } from '../../history/workspace.ts'
import { PLAIN_MACHINE, withTemplate, type RoutePoint } from '../../vocabulary.ts'
import { saveEvent } from '../plant/events.ts'
import { register, simulatedName } from './register.ts'

/** Stores a machine with its year of visits and its repair. Gives its points, in walking order. */
export function storeVisited(
  workspace: Workspace,
  route: PlantRoute,
  listed: VisitedMachine,
  simulation: Simulation,
): RoutePoint[] {
  const { machine, visits, repair } = simulateYear(route, listed, simulation)
  const plain = withTemplate(PLAIN_MACHINE, listed.kind === 'Fan' ? 'fan' : 'pump')
  const placements = plain.placements.map((placement) => {
    const { bearing } = machine.points.find(({ sensor }) => sensor === placement.sensor)!
    return { ...placement, bearing: { geometry: machine.bearings[bearing].geometry } }
  })
  return workspace.transaction(() => {
    const assetId = register(workspace, listed, {
      twins: listed.twins ? simulatedName(listed.twins) : null,
      rpm: machine.rpm,
      machineClass: machine.machineClass,
      machine: { ...plain, placements },
    })
    for (const [visit, captures] of visits.entries()) {
      const facts = { spaced: false, file: `simulated round ${visit + 1}`, group: null }
      for (const capture of captures) storeMeasurement(workspace, assetId, { ...capture, ...facts })
    }
    if (repair) saveEvent(workspace, { assetId, kind: 'repair', ...repair })
    return placements.map(({ sensor }) => ({ assetId, sensor }))
  })
}

export function storeLogged(workspace: Workspace, listed: LoggedMachine, simulation: Simulation) {
  const { rpm, driven, probe } = listed
  const shafts = [...PLAIN_MACHINE.shafts, driven]
  const template = driven.drive?.by === 'belt' ? 'belt-drive' : 'gearbox'
  const machine = withTemplate({ ...PLAIN_MACHINE, shafts }, template)
  const beside = machine.placements.find(({ sensor }) => sensor === probe.beside)!
  machine.placements.push({ ...beside, sensor: probe.sensor, direction: null })
  workspace.transaction(() => {
    const assetId = register(workspace, listed, { rpm, machineClass: 'medium-rigid', machine })
    const log = simulateLog(listed, simulation)
    storeLog(workspace, assetId, { ...log, file: 'simulated log', importId: null, group: null })
  })
}
