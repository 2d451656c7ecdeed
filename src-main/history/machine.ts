import { isDeepStrictEqual } from 'node:util'
import {
  BEARINGS,
  FAULT_ORDER_KEYS,
  knownOrdersOf,
  ordersOf,
  PLAIN_MACHINE,
} from '../vocabulary.ts'
import type {
  Bearing,
  BearingGeometry,
  FaultOrders,
  FittedBearing,
  Machine,
  Placement,
  Shaft,
  Tachometer,
} from '../vocabulary.ts'
import { getAsset, updateAsset } from './assets.ts'
import type { Workspace } from './workspace.ts'

export const MACHINE_TABLES = ['shafts', 'placements', 'bearings', 'tachometers']

/** In place of a placement's position, for the machine's own bearing. */
const OWN_BEARING = 0

const GEOMETRY_KEYS = ['elements', 'elementMm', 'pitchMm', 'contactDegrees'] as const

export function getMachine(workspace: Workspace, assetId: number): Machine {
  const { faultOrders } = getAsset(workspace, assetId)
  const shafts = shaftsOf(workspace, assetId)
  const bearings = bearingsOf(workspace, assetId)
  const placements = workspace
    .sql<Omit<Placement, 'bearing'> & { position: number; designation: string | null }>(
      `SELECT position, sensor, direction, shaft, component, component_end AS "end",
         bearing_designation AS designation
       FROM placements WHERE asset_id = ? ORDER BY position`,
    )
    .all(assetId)
    .map(({ position, component, end, designation, ...placement }) => ({
      ...placement,
      bearing: designated(bearings.get(position) ?? null, designation),
      ...(component && { component }),
      ...(end && { end }),
    }))
  const tachometer = workspace
    .sql<Tachometer>(
      'SELECT sensor, pulses_per_turn AS pulsesPerTurn FROM tachometers WHERE asset_id = ?',
    )
    .get(assetId)
  const designation = workspace
    .sql<string | null>('SELECT bearing_designation FROM assets WHERE id = ?')
    .pluck()
    .get(assetId)
  const bearing = faultOrders && bearingWith(faultOrders, bearings.get(OWN_BEARING))
  return {
    bearing: designated(bearing, designation),
    shafts: shafts.length > 0 ? shafts : PLAIN_MACHINE.shafts,
    placements,
    tachometer: tachometer ?? null,
  }
}

/** One from the catalogue goes by its name there. */
const designated = (bearing: Bearing | null, designation?: string | null): FittedBearing | null =>
  !designation || (bearing && 'name' in bearing) ? bearing : { ...bearing, designation }

const shaftsOf = (workspace: Workspace, assetId: number): Shaft[] =>
  workspace
    .sql<{ name: string } & NonNullable<Shaft['drive']>>(
      `SELECT name, driven_from AS "from", driven_by AS "by", driver, driven
       FROM shafts WHERE asset_id = ? ORDER BY position`,
    )
    .all(assetId)
    .map(({ name, ...drive }) => ({ name, drive: drive.from === null ? null : drive }))

/** By the position of each one's placement. */
function bearingsOf(workspace: Workspace, assetId: number): Map<number, Bearing> {
  const rows = workspace
    .sql<{ placement: number; name: string | null } & BearingGeometry & FaultOrders>(
      `SELECT placement, name, elements, element_mm AS elementMm, pitch_mm AS pitchMm,
         contact_degrees AS contactDegrees, bpfo, bpfi, bsf, ftf
       FROM bearings WHERE asset_id = ?`,
    )
    .all(assetId)
  return new Map(
    rows.map(({ placement, name, bpfo, bpfi, bsf, ftf, ...geometry }): [number, Bearing] => {
      if (name !== null) return [placement, { name }]
      return [placement, bpfo === null ? { geometry } : { orders: { bpfo, bpfi, bsf, ftf } }]
    }),
  )
}

/** An import changes the orders alone, so the description holds only while it gives them. */
function bearingWith(orders: FaultOrders, described: Bearing | undefined): Bearing {
  const known = [described ?? [], Object.keys(BEARINGS).map((name) => ({ name }))].flat()
  return known.find((bearing) => isDeepStrictEqual(ordersOf(bearing), orders)) ?? { orders }
}

export function saveMachine(workspace: Workspace, assetId: number, machine: Machine): void {
  workspace.transaction(() => {
    if (isDeepStrictEqual(machine, getMachine(workspace, assetId))) return
    updateAsset(workspace, assetId, { faultOrders: knownOrdersOf(machine.bearing) })
    workspace
      .sql('UPDATE assets SET bearing_designation = ? WHERE id = ?')
      .run(machine.bearing?.designation ?? null, assetId)
    for (const table of MACHINE_TABLES) {
      workspace.sql(`DELETE FROM ${table} WHERE asset_id = ?`).run(assetId)
    }
    if (!isDeepStrictEqual(machine, PLAIN_MACHINE)) insertMachine(workspace, assetId, machine)
  })
}

function insertMachine(workspace: Workspace, assetId: number, machine: Machine): void {
  const insert = (table: string, ...values: unknown[]) =>
    workspace.sql(`INSERT INTO ${table} VALUES (?${', ?'.repeat(values.length)})`).run(
      assetId,
      values.map((value) => value ?? null),
    )

  function insertBearing(placement: number, bearing: FittedBearing | null): void {
    if (!bearing || !knownOrdersOf(bearing)) return
    const name = 'name' in bearing ? bearing.name : null
    const geometry = GEOMETRY_KEYS.map((key) =>
      'geometry' in bearing ? bearing.geometry[key] : null,
    )
    const orders = FAULT_ORDER_KEYS.map((key) => ('orders' in bearing ? bearing.orders[key] : null))
    insert('bearings', placement, name, ...geometry, ...orders)
  }

  const { shafts, placements, tachometer } = machine
  insertBearing(OWN_BEARING, machine.bearing)
  shafts.forEach(({ name, drive }, at) =>
    insert('shafts', at + 1, name, drive?.from, drive?.by, drive?.driver, drive?.driven),
  )
  placements.forEach(({ sensor, direction, shaft, bearing, component, end }, at) => {
    insert('placements', at + 1, sensor, direction, shaft, component, end, bearing?.designation)
    insertBearing(at + 1, bearing)
  })
  if (tachometer) insert('tachometers', tachometer.sensor, tachometer.pulsesPerTurn)
}
