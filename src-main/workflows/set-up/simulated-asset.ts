import { GEARBOX, STAGES } from '../../acquisition/gearbox/machine.ts'
import { ensureAsset, getAsset, updateAsset, type Asset } from '../../history/assets.ts'
import { saveMachine } from '../../history/machine.ts'
import { countMeasurements } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { DIRECTIONS, type Machine } from '../../vocabulary.ts'

const SHAFTS = ['input', 'second', 'third', 'output']

/** Only the input bearing has a geometry in the simulation, so the output's is left unstated. */
const MACHINE: Machine = {
  bearing: null,
  shafts: SHAFTS.map((name, at) => {
    const stage = STAGES[at - 1]
    if (!stage) return { name, drive: null }
    const { pinion: driver, wheel: driven } = stage
    return { name, drive: { from: SHAFTS[at - 1], by: 'gear', driver, driven } }
  }),
  placements: GEARBOX.sensors
    .filter(({ kind }) => kind !== 'thermal')
    .map(({ name }) => {
      const [shaft, way] = name.split('-')
      const direction = DIRECTIONS.find((one) => one === way) ?? null
      return { sensor: name, direction, shaft, bearing: null }
    }),
  tachometer: null,
}

/** The named asset, created if need be, and set up as the simulated gearbox while it is empty. */
export function ensureSimulatedAsset(workspace: Workspace, name: string): Asset {
  return workspace.transaction(() => {
    const { id } = ensureAsset(workspace, name, true)
    if (countMeasurements(workspace, id).count === 0) {
      saveMachine(workspace, id, MACHINE)
      const { rpm, machineClass, orders } = GEARBOX
      updateAsset(workspace, id, { rpm, machineClass, faultOrders: orders })
    }
    return getAsset(workspace, id)
  })
}
