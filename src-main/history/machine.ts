import { isDeepStrictEqual } from 'node:util'
import {
  BEARINGS,
  ordersOf,
  PLAIN_MACHINE,
  type Bearing,
  type FaultOrders,
  type Machine,
} from '../vocabulary.ts'
import { getAsset, updateAsset } from './assets.ts'
import type { Workspace } from './workspace.ts'

export function getMachine(workspace: Workspace, assetId: number): Machine {
  const { faultOrders } = getAsset(workspace, assetId)
  const row = workspace
    .sql<{ machine: string | null }>('SELECT machine FROM assets WHERE id = ?')
    .get(assetId)!
  const machine = row.machine ? (JSON.parse(row.machine) as Machine) : PLAIN_MACHINE
  return { ...machine, bearing: faultOrders && bearingWith(faultOrders, machine.bearing) }
}

/** An import changes the orders alone, so the description holds only while it gives them. */
function bearingWith(orders: FaultOrders, described: Bearing | null): Bearing {
  const known = [described ?? [], Object.keys(BEARINGS).map((name) => ({ name }))].flat()
  return known.find((bearing) => isDeepStrictEqual(ordersOf(bearing), orders)) ?? { orders }
}

export function saveMachine(workspace: Workspace, assetId: number, machine: Machine): void {
  const text = isDeepStrictEqual(machine, PLAIN_MACHINE) ? null : JSON.stringify(machine)
  workspace.transaction(() => {
    updateAsset(workspace, assetId, { faultOrders: machine.bearing && ordersOf(machine.bearing) })
    workspace.sql('UPDATE assets SET machine = ? WHERE id = ?').run(text, assetId)
  })
}
