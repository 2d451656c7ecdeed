import { simulateLog, type LoggedMachine } from '../../acquisition/plant/logs.ts'
import { simulateSurveys, SURVEY_DAYS, type SurveyedPanel } from '../../acquisition/plant/panels.ts'
import type { PlantRoute, VisitedMachine } from '../../acquisition/plant/roster.ts'
import { simulateYear, type Simulation } from '../../acquisition/plant/year.ts'
import { frameFacts } from '../../history/frame-history.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import { storeInterval } from '../../history/plant-settings.ts'
import { storeLog } from '../../history/store-log.ts'
import { storeMeasurement } from '../../history/store-measurement.ts'
import { storeViewpoint } from '../../history/viewpoints.ts'
import type { Workspace } from '../../history/workspace.ts'
import { PLAIN_MACHINE, withTemplate, type RoutePoint } from '../../vocabulary.ts'
import { saveEvent } from '../plant/events.ts'
import { nameRegion } from '../thermal/named-regions.ts'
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

/** Stores a panel with its surveys. Its fuses are marked as like parts on the first pictures. */
export function storeSurveyed(workspace: Workspace, listed: SurveyedPanel, simulation: Simulation) {
  workspace.transaction(() => {
    const assetId = register(workspace, listed, {})
    storeInterval(workspace, assetId, SURVEY_DAYS)
    for (const [survey, pictures] of simulateSurveys(listed, simulation).entries()) {
      const facts = { spaced: false, file: `simulated survey ${survey + 1}`, group: null }
      for (const { capture, regions } of pictures) {
        const { id } = storeMeasurement(workspace, assetId, { ...capture, ...facts })
        if (survey > 0) continue
        const frame = framesOfMeasurement(workspace, id).find(
          ({ sensor }) => sensor === capture.frames[0].sensor,
        )!
        storeViewpoint(workspace, frameFacts(workspace, frame.id).sensorId, {
          isHandHeld: true,
          scale: 'electrical',
        })
        for (const region of regions)
          nameRegion(workspace, {
            ...region,
            frameId: frame.id,
            ambient: false,
            likeGroup: 'fuses',
          })
      }
    }
  })
}
