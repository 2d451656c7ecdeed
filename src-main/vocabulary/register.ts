import type { Component, Direction, DRIVES, End, Machine, Placement } from './machine.ts'

/** How much a machine's failure costs, the most first. */
export const CRITICALITIES = ['high', 'medium', 'low'] as const
export type Criticality = (typeof CRITICALITIES)[number]

/** It is kept for people to read. No verdict rests on it. */
export interface Nameplate {
  make: string | null
  model: string | null
  serial: string | null
  powerKw: number | null
  volts: number | null
  amps: number | null
}

export const BLANK_NAMEPLATE: Nameplate = {
  make: null,
  model: null,
  serial: null,
  powerKw: null,
  volts: null,
  amps: null,
}

/** Such as "ABB M3BP, 55 kW, 400 V, serial 0042". Empty where nothing is known. */
export const nameplateText = ({ make, model, serial, powerKw, volts, amps }: Nameplate) =>
  [
    [make, model].filter(Boolean).join(' '),
    powerKw && `${powerKw} kW`,
    volts && `${volts} V`,
    amps && `${amps} A`,
    serial && `serial ${serial}`,
  ]
    .filter(Boolean)
    .join(', ')

interface Template {
  title: string
  /** What the machine must have, in sizes that only the user knows. Null for a direct coupling. */
  drive: { by: (typeof DRIVES)[number]; shaft: string } | null
  /** Along the train from the motor's free end. `isDriven` ones are on the last shaft. */
  housings: { name: string; component: Component; end: End; isDriven?: boolean }[]
}

const MOTOR: Template['housings'] = [
  { name: 'M1', component: 'motor', end: 'non-drive' },
  { name: 'M2', component: 'motor', end: 'drive' },
]

const housingsOf = (component: Component, isDriven: boolean): Template['housings'] => [
  ...MOTOR,
  { name: `${component[0].toUpperCase()}1`, component, end: 'drive', isDriven },
  { name: `${component[0].toUpperCase()}2`, component, end: 'non-drive', isDriven },
]

/** The usual measuring points of the commonest machines. They state no speed, ratio or bearing. */
export const TEMPLATES = {
  pump: { title: 'Motor with a pump', drive: null, housings: housingsOf('pump', false) },
  fan: { title: 'Motor with a fan', drive: null, housings: housingsOf('fan', false) },
  'belt-drive': {
    title: 'Motor with a belt-driven fan',
    drive: { by: 'belt', shaft: 'fan' },
    housings: housingsOf('fan', true),
  },
  gearbox: {
    title: 'Motor with a gearbox',
    drive: { by: 'gear', shaft: 'output' },
    housings: [
      ...MOTOR,
      { name: 'G1', component: 'gearbox', end: 'drive' },
      { name: 'G2', component: 'gearbox', end: 'drive', isDriven: true },
    ],
  },
} satisfies Record<string, Template>
export type TemplateName = keyof typeof TEMPLATES
export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as TemplateName[]

/** Thrust is read once on each component, at its drive end. */
const DIRECTIONS_AT: Record<End, Direction[]> = {
  drive: ['horizontal', 'vertical', 'axial'],
  'non-drive': ['horizontal', 'vertical'],
}

/** Such as M1H: the housing, and the direction's letter. */
export const templatePoints = (template: TemplateName, firstShaft: string, lastShaft: string) =>
  (TEMPLATES[template] as Template).housings.flatMap(({ name, component, end, isDriven }) =>
    DIRECTIONS_AT[end].map((direction): Placement => ({
      sensor: name + direction[0].toUpperCase(),
      direction,
      shaft: isDriven ? lastShaft : firstShaft,
      bearing: null,
      component,
      end,
    })),
  )

/** `machine` with those of the template's points that it lacks. It must have the template's drive. */
export function withTemplate(machine: Machine, template: TemplateName): Machine {
  const { shafts, placements } = machine
  const placed = new Set(placements.map(({ sensor }) => sensor.toUpperCase()))
  const points = templatePoints(template, shafts[0].name, shafts.at(-1)!.name)
  return {
    ...machine,
    placements: [...placements, ...points.filter(({ sensor }) => !placed.has(sensor))],
  }
}

export function hasDriveOf({ shafts }: Machine, template: TemplateName): boolean {
  const { drive } = TEMPLATES[template]
  return !drive || shafts.some((shaft) => shaft.drive?.by === drive.by)
}

/** The template whose drive and points the machine has just as it gives them, if any. */
export function templateOf(machine: Machine): TemplateName | null {
  const { shafts, placements } = machine
  const isPlaced = (usual: Placement) =>
    placements.some((point) =>
      (['sensor', 'component', 'end', 'direction', 'shaft'] as const).every(
        (key) => point[key] === usual[key],
      ),
    )
  const fits = (template: TemplateName) =>
    hasDriveOf(machine, template) &&
    templatePoints(template, shafts[0].name, shafts.at(-1)!.name).every(isPlaced)
  return TEMPLATE_NAMES.find(fits) ?? null
}

/** An empty cell of a register changes nothing. This one takes away what was stated. */
export const CLEARING_CELL = '(none)'

/** Such as "3 new, 1 changed, 146 unchanged, 2 refused." */
export function revisionText(counts: {
  created: number
  updated: number
  unchanged: number
  rejected: unknown[]
}) {
  const { created, updated, unchanged, rejected } = counts
  const parts = Object.entries({
    new: created,
    changed: updated,
    unchanged,
    refused: rejected.length,
  })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${count.toLocaleString('en-GB')} ${what}`)
  return `${parts.join(', ') || 'No assets are listed'}.`
}

/** The longest deadline, or time between measurements: ten years. */
export const MOST_DAYS = 3660
