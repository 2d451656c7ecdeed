import {
  BEARING_CATALOGUE,
  MACHINE_CLASSES,
  ordersOf,
  placementOf,
  type Bearing,
  type BearingGeometry,
  type FaultOrders,
  type MachineClass,
  type Placement,
  type Shaft,
  type ZoneLimits,
} from '../../src-main/api/constants.ts'
import type { Api } from '../../src-main/api/contract.ts'
import type { Result } from '../api/types.ts'

export type SetUp = Result<Api['machine']['get']>

/** A number in a form is null while its field is empty, and NaN while its text is no number. */
type Typed<Numbers> = { [Key in keyof Numbers]: number | null }

export interface BearingDraft {
  /** A name in the catalogue, or how it is typed. */
  kind: string | null
  geometry: Typed<BearingGeometry>
  orders: Typed<FaultOrders>
}

/** Shafts are referred to by `key`, so that renaming one breaks nothing. */
export interface ShaftDraft extends Typed<{ driver: number; driven: number }> {
  key: number
  name: string
  fromKey: number
  by: NonNullable<Shaft['drive']>['by']
}

export interface PlacementDraft extends Pick<Placement, 'sensor' | 'direction'> {
  shaftKey: number
  bearing: BearingDraft
}

export type Draft = ReturnType<typeof draftOf>

export const limitsOf = (machineClass: MachineClass | null): (number | null)[] =>
  machineClass ? [...MACHINE_CLASSES[machineClass].limits] : [null, null, null]

function bearingDraft(bearing: Bearing | null): BearingDraft {
  const geometry = { elements: null, elementMm: null, pitchMm: null, contactDegrees: 0 }
  const orders = { bpfo: null, bpfi: null, bsf: null, ftf: null }
  if (!bearing) return { kind: null, geometry, orders }
  const kind = 'name' in bearing ? bearing.name : 'geometry' in bearing ? 'geometry' : 'orders'
  const known = 'geometry' in bearing ? bearing.geometry : BEARING_CATALOGUE[kind]?.geometry
  return { kind, geometry: { ...(known ?? geometry) }, orders: { ...ordersOf(bearing) } }
}

/** `sensors` are those that have recorded; any that were placed before that are kept too. */
export function draftOf({ machine, ...setUp }: SetUp, sensors: string[]) {
  const keyOf = (name?: string) =>
    Math.max(
      0,
      machine.shafts.findIndex((shaft) => shaft.name === name),
    )
  const placements = new Set([
    ...sensors.map((sensor) => placementOf(machine, sensor)),
    ...machine.placements,
  ])
  return {
    ...setUp,
    area: setUp.area ?? '',
    zoneLimits: setUp.zoneLimits ? [...setUp.zoneLimits] : limitsOf(setUp.machineClass),
    bearing: bearingDraft(machine.bearing),
    shafts: machine.shafts.map(({ name, drive }, key): ShaftDraft => {
      const { by = 'gear', driver = null, driven = null } = drive ?? {}
      return { key, name, fromKey: keyOf(drive?.from), by, driver, driven }
    }),
    placements: [...placements].map(({ sensor, direction, shaft, bearing }): PlacementDraft => ({
      sensor,
      direction,
      shaftKey: keyOf(shaft),
      bearing: bearingDraft(bearing),
    })),
    tachometer: machine.tachometer?.sensor ?? null,
    pulsesPerTurn: machine.tachometer?.pulsesPerTurn ?? null,
  }
}

const areFilled = (numbers: object) => Object.values(numbers).every(Number.isFinite)

/** Undefined while a number that it needs is missing. */
export function bearingOf({ kind, geometry, orders }: BearingDraft): Bearing | null | undefined {
  if (kind === 'geometry')
    return areFilled(geometry) ? { geometry: geometry as BearingGeometry } : undefined
  if (kind === 'orders') return areFilled(orders) ? { orders: orders as FaultOrders } : undefined
  return kind === null ? null : { name: kind }
}

/** What the user has still to fill in, if anything. */
export function missingFrom(draft: Draft): string | null {
  const { name, rpm, machineClass, zoneLimits, bearing, shafts, placements } = draft
  if (!name.trim()) return 'Name the asset.'
  if ([rpm, draft.pulsesPerTurn].includes(NaN)) return 'Correct the numbers.'
  if (machineClass && !areFilled(zoneLimits)) return 'Give all three zone limits.'
  if (shafts.some((shaft) => !shaft.name.trim())) return 'Name every shaft.'
  const undriven = shafts.slice(1).find(({ driver, driven }) => !areFilled([driver, driven]))
  if (undriven) return `Give both sizes of the drive of “${undriven.name}”.`
  const bearings = [bearing, ...placements.map((placement) => placement.bearing)]
  return bearings.map(bearingOf).includes(undefined)
    ? 'Give all four numbers of each typed bearing.'
    : null
}

/** Of a draft from which nothing is missing. */
export function setUpFrom(draft: Draft): SetUp {
  const { name, rpm, machineClass, tachometer, pulsesPerTurn } = draft
  const nameOf = (key: number) => draft.shafts.find((shaft) => shaft.key === key)!.name
  const shafts = draft.shafts.map(({ name, fromKey, by, driver, driven }, at): Shaft => ({
    name,
    drive: at === 0 ? null : { from: nameOf(fromKey), by, driver: driver!, driven: driven! },
  }))
  const placements = draft.placements.map(({ sensor, direction, shaftKey, bearing }) => ({
    sensor,
    direction,
    shaft: nameOf(shaftKey),
    bearing: bearingOf(bearing) ?? null,
  }))
  return {
    ...{ name, rpm, machineClass, area: draft.area.trim() || null },
    zoneLimits: machineClass && (draft.zoneLimits as unknown as ZoneLimits),
    machine: {
      bearing: bearingOf(draft.bearing) ?? null,
      shafts,
      placements,
      tachometer: tachometer === null ? null : { sensor: tachometer, pulsesPerTurn },
    },
  }
}
