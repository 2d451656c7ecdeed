import {
  BEARING_CATALOGUE,
  knownOrdersOf,
  MACHINE_CLASSES,
  placementOf,
  templatePoints,
  TEMPLATES,
  type BearingGeometry,
  type FaultOrders,
  type FittedBearing,
  type MachineClass,
  type Placement,
  type Shaft,
  type TemplateName,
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
  designation: string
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

export interface PlacementDraft extends Pick<
  Placement,
  'sensor' | 'direction' | 'component' | 'end'
> {
  shaftKey: number
  bearing: BearingDraft
}

export type Draft = ReturnType<typeof draftOf>

export const limitsOf = (machineClass: MachineClass | null): (number | null)[] =>
  machineClass ? [...MACHINE_CLASSES[machineClass].limits] : [null, null, null]

/** How a bearing that the catalogue lacks is stated, the most telling first. */
export const TYPED_KINDS = ['geometry', 'orders', 'designation']

function bearingDraft(bearing: FittedBearing | null): BearingDraft {
  const geometry = { elements: null, elementMm: null, pitchMm: null, contactDegrees: 0 }
  const orders = { bpfo: null, bpfi: null, bsf: null, ftf: null }
  const designation = bearing?.designation ?? ''
  if (!bearing) return { kind: null, designation, geometry, orders }
  const kind = 'name' in bearing ? bearing.name : TYPED_KINDS.find((key) => key in bearing)!
  const known = 'geometry' in bearing ? bearing.geometry : BEARING_CATALOGUE[kind]?.geometry
  return {
    kind,
    designation,
    geometry: { ...(known ?? geometry) },
    orders: { ...(knownOrdersOf(bearing) ?? orders) },
  }
}

/** `sensors` are those that have recorded; any that were placed before that are kept too. */
export function draftOf({ machine, nameplate, ...setUp }: SetUp, sensors: string[]) {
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
    tag: setUp.tag ?? '',
    twins: setUp.twins ?? '',
    nameplate: {
      ...nameplate,
      make: nameplate.make ?? '',
      model: nameplate.model ?? '',
      serial: nameplate.serial ?? '',
    },
    zoneLimits: setUp.zoneLimits ? [...setUp.zoneLimits] : limitsOf(setUp.machineClass),
    bearing: bearingDraft(machine.bearing),
    shafts: machine.shafts.map(({ name, drive }, key): ShaftDraft => {
      const { by = 'gear', driver = null, driven = null } = drive ?? {}
      return { key, name, fromKey: keyOf(drive?.from), by, driver, driven }
    }),
    placements: [...placements].map(({ shaft, bearing, ...placement }): PlacementDraft => ({
      ...placement,
      shaftKey: keyOf(shaft),
      bearing: bearingDraft(bearing),
    })),
    tachometer: machine.tachometer?.sensor ?? null,
    pulsesPerTurn: machine.tachometer?.pulsesPerTurn ?? null,
  }
}

/** Adds the points that the draft lacks. A drive that it lacks is added with its sizes left to fill in. */
export function addTemplate({ shafts, placements }: Draft, template: TemplateName): void {
  const { drive } = TEMPLATES[template]
  if (drive && !shafts.slice(1).some(({ by }) => by === drive.by)) {
    const fromKey = shafts.at(-1)!.key
    shafts.push({
      key: fromKey + 1,
      name: drive.shaft,
      fromKey,
      by: drive.by,
      driver: null,
      driven: null,
    })
  }
  for (const { shaft, ...point } of templatePoints(template, 'first', 'last')) {
    const shaftKey = shafts.at(shaft === 'first' ? 0 : -1)!.key
    const placed = placements.find(({ sensor }) => sensor.toUpperCase() === point.sensor)
    if (!placed) placements.push({ ...point, shaftKey, bearing: bearingDraft(null) })
    // One that has recorded is listed even though nothing is stated of it.
    else if (!placed.component && !placed.direction && placed.shaftKey === 0) {
      Object.assign(placed, point, { sensor: placed.sensor, shaftKey, bearing: placed.bearing })
    }
  }
}

export function addPoint({ placements }: Draft, sensor: string): void {
  placements.push({ sensor, direction: null, shaftKey: 0, bearing: bearingDraft(null) })
}

const areFilled = (numbers: object) => Object.values(numbers).every(Number.isFinite)

/** Undefined while a number that it needs is missing. */
export function bearingOf(draft: BearingDraft): FittedBearing | null | undefined {
  const { kind, geometry, orders } = draft
  const stamped = draft.designation.trim() ? { designation: draft.designation } : undefined
  if (kind === 'designation') return stamped
  if (kind === 'geometry')
    return areFilled(geometry) ? { geometry: geometry as BearingGeometry, ...stamped } : undefined
  if (kind === 'orders')
    return areFilled(orders) ? { orders: orders as FaultOrders, ...stamped } : undefined
  return kind === null ? null : { name: kind }
}

/** What the user has still to fill in, if anything. */
export function missingFrom(draft: Draft): string | null {
  const { name, rpm, machineClass, zoneLimits, bearing, shafts, placements } = draft
  if (!name.trim()) return 'Name the asset.'
  if ([rpm, draft.pulsesPerTurn, ...Object.values(draft.nameplate)].includes(NaN))
    return 'Correct the numbers.'
  if (machineClass && !areFilled(zoneLimits)) return 'Give all three zone limits.'
  if (shafts.some((shaft) => !shaft.name.trim())) return 'Name every shaft.'
  const undriven = shafts.slice(1).find(({ driver, driven }) => !areFilled([driver, driven]))
  if (undriven) return `Give both sizes of the drive of “${undriven.name}”.`
  const bearings = [bearing, ...placements.map((placement) => placement.bearing)]
  const unfinished = bearings.find((one) => bearingOf(one) === undefined)
  if (unfinished?.kind === 'designation') return 'Give each bearing’s designation.'
  return unfinished ? 'Give all four numbers of each typed bearing.' : null
}

/** Of a draft from which nothing is missing. */
export function setUpFrom(draft: Draft): SetUp {
  const { name, rpm, machineClass, criticality, nameplate, tachometer, pulsesPerTurn } = draft
  const stated = (text: string) => text.trim() || null
  const nameOf = (key: number) => draft.shafts.find((shaft) => shaft.key === key)!.name
  const shafts = draft.shafts.map(({ name, fromKey, by, driver, driven }, at): Shaft => ({
    name,
    drive: at === 0 ? null : { from: nameOf(fromKey), by, driver: driver!, driven: driven! },
  }))
  const placements = draft.placements.map(({ shaftKey, bearing, ...placement }) => ({
    ...placement,
    shaft: nameOf(shaftKey),
    bearing: bearingOf(bearing) ?? null,
  }))
  return {
    name,
    area: stated(draft.area),
    tag: stated(draft.tag),
    criticality,
    twins: stated(draft.twins),
    nameplate: {
      ...nameplate,
      make: stated(nameplate.make),
      model: stated(nameplate.model),
      serial: stated(nameplate.serial),
    },
    rpm,
    machineClass,
    zoneLimits: machineClass && (draft.zoneLimits as unknown as ZoneLimits),
    machine: {
      bearing: bearingOf(draft.bearing) ?? null,
      shafts,
      placements,
      tachometer: tachometer === null ? null : { sensor: tachometer, pulsesPerTurn },
    },
  }
}
