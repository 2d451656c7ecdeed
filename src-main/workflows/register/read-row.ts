import { isNumber, type DecimalMark } from '../../formats/number.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  FAULT_ORDER_KEYS,
  knownOrdersOf,
  templatePoints,
  UNDER_A_THOUSAND,
} from '../../vocabulary.ts'
import type { End, Machine, Nameplate, ZoneLimits } from '../../vocabulary.ts'
import { applyTemplate } from '../set-up/machine-checks.ts'
import { editedLimits } from '../set-up/set-up.ts'
import {
  checkRange,
  isBlank,
  isClearing,
  keyOf,
  readName,
  readNumbers,
  unguarded,
} from './cell-text.ts'
import type { Cells, Column } from './columns.ts'
import type { Entry } from './entry.ts'
import { readBearing, readTachometerCell, withDrives, withPoints } from './notation.ts'
import {
  readClass,
  readCriticality,
  readQuantity,
  readTemplate,
  type QuantityColumn,
} from './read-values.ts'

/** What is known of the table that a row is in. */
export interface Setting {
  /** As written, for their units. */
  headers: Cells
  mark: DecimalMark | null
  /** Hears of what was stored in part, or passed over. */
  note(text: string): void
}

/** Above what a spreadsheet's cell holds, and it bounds the time that one can take. */
const MOST_CHARACTERS = 60_000

const HOUSINGS: [Column, isMotor: boolean, End][] = [
  ['motor DE bearing', true, 'drive'],
  ['motor NDE bearing', true, 'non-drive'],
  ['driven DE bearing', false, 'drive'],
  ['driven NDE bearing', false, 'non-drive'],
]

function rowReader(cells: Cells, setting: Setting) {
  /** An empty cell, like an absent one, leaves `old`. So does a reader that gives undefined. */
  function field<Value>(
    column: Column,
    old: Value,
    read: (text: string) => Value | undefined,
    cleared: Value,
  ): Value {
    const cell = cells[column]?.trim() ?? ''
    if (isBlank(cell)) return old
    if (isClearing(cell)) return cleared
    const value = naming(column, () => {
      if (cell.length <= MOST_CHARACTERS) return read(unguarded(cell))
      throw new UserError(`The cell has more than ${MOST_CHARACTERS} characters.`, 'Shorten it.')
    })
    return value === undefined ? old : value
  }
  const passOver = (why: string) => void setting.note(why)
  return {
    field,
    passOver,
    text: (column: Column, old: string | null) =>
      field(column, old, (text) => (text === old ? old : readName(text, 'text')), null),
    quantity: (column: QuantityColumn, old: number | null) =>
      field(
        column,
        old,
        (text) =>
          readQuantity(column, text, {
            header: setting.headers[column] ?? column,
            mark: setting.mark,
          }) ??
          passOver(
            'A power without a unit was passed over. Head its column "power (kW)" or "power (hp)".',
          ),
        null,
      ),
  }
}
type Row = ReturnType<typeof rowReader>

/** `old` with what the cells state. Its name, and whether it is simulated, stay as they are. */
export function withCells(old: Entry, cells: Cells, setting: Setting): Entry {
  const row = rowReader(cells, setting)
  const { field, text, quantity } = row
  const machineClass = field('class', old.machineClass, readClass, null)
  const keptLimits = machineClass === old.machineClass ? old.zoneLimits : null
  const zoneLimits = field('zone limits', keptLimits, readZoneLimits, null)
  const unranked =
    'A criticality in figures was passed over, since plants count both ways. Write high, medium or low.'
  const entry = {
    ...old,
    area: text('area', old.area),
    tag: text('tag', old.tag),
    criticality: field(
      'criticality',
      old.criticality,
      (cell) => (isNumber(cell) ? row.passOver(unranked) : readCriticality(cell)),
      null,
    ),
    twins: text('twins', old.twins),
    nameplate: nameplateFrom(row, old.nameplate),
    rpm: quantity('rpm', old.rpm),
    machineClass,
    zoneLimits: editedLimits({ machineClass, zoneLimits }),
    everyDays: quantity('interval (days)', old.everyDays),
    machine: machineFrom(row, old.machine),
  }
  const known = new Set(withoutOrders(old.machine).map(keyOf))
  for (const designation of withoutOrders(entry.machine)) {
    if (known.has(keyOf(designation))) continue
    setting.note(
      `The bearing ${designation} is not in the catalogue. Its designation is kept, but its fault frequencies are not known until you give its geometry or orders.`,
    )
  }
  return entry
}

const withoutOrders = ({ bearing, placements }: Machine) =>
  [bearing, ...placements.map((point) => point.bearing)].flatMap((one) =>
    one?.designation && !knownOrdersOf(one) ? one.designation : [],
  )

function readZoneLimits(text: string): ZoneLimits {
  const limits = readNumbers(text.replace(/mm\/s$/i, ''), '1.4/2.8/4.5', UNDER_A_THOUSAND)
  const [ab, bc, cd] = limits.map((limit) => checkRange(limit, 1000))
  return [ab, bc, cd]
}

const nameplateFrom = ({ text, quantity }: Row, old: Nameplate): Nameplate => ({
  make: text('make', old.make),
  model: text('model', old.model),
  serial: text('serial', old.serial),
  powerKw: quantity('power (kW)', old.powerKw),
  volts: quantity('volts', old.volts),
  amps: quantity('amps', old.amps),
})

/** Shafts come before the points that sit on them, and points before their housings' bearings. */
function machineFrom(row: Row, old: Machine): Machine {
  const { field } = row
  const stated = (column: Column) => field(column, '', String, '')
  let machine = field('drives', old, (text) => withDrives(old, text), withDrives(old, ''))
  const template = field('template', null, readTemplate, null)
  const { shafts } = machine
  const usual = template ? templatePoints(template, shafts[0].name, shafts.at(-1)!.name) : []
  const common = [
    stated('direction'),
    stated('sensor shaft') && `shaft ${stated('sensor shaft')}`,
    stated('sensor bearing') && `bearing ${stated('sensor bearing')}`,
  ].filter(Boolean)
  const unplaced = { ...machine, placements: [] }
  machine = field('sensors', machine, (text) => withPoints(machine, text, common, usual), unplaced)
  if (template) machine = applyTemplate(machine, template)
  for (const housing of HOUSINGS) machine = withHousing(row, machine, housing)

  let bearing = field('bearing', old.bearing, (text) => readBearing(text, old.bearing), null)
  const orders = FAULT_ORDER_KEYS.map(stated)
  if (orders.some(Boolean)) {
    const text = `orders ${orders.filter(Boolean).join('/')}`
    const named = bearing && 'name' in bearing ? { designation: bearing.name } : bearing
    bearing = naming('bpfo, bpfi, bsf and ftf', () => readBearing(text, named))
  }
  const tachometer = field('tachometer', old.tachometer, readTachometerCell, null)
  return { ...machine, bearing, tachometer }
}

function withHousing(
  row: Row,
  machine: Machine,
  [column, isMotor, end]: (typeof HOUSINGS)[number],
) {
  const points = machine.placements.filter(
    (point) => point.end === end && point.component && (point.component === 'motor') === isMotor,
  )
  // A gearbox has a drive end on each of its shafts, and their bearings differ.
  if (new Set(points.map(({ shaft }) => shaft)).size !== 1) {
    const why = `The ${column} was passed over, since no one housing’s sensors are at that end. Give a template, or each sensor’s own bearing.`
    return row.field(column, machine, () => row.passOver(why), machine)
  }
  const placements = machine.placements.map((point) => {
    if (!points.includes(point)) return point
    const bearing = row.field(
      column,
      point.bearing,
      (text) => readBearing(text, point.bearing),
      null,
    )
    return { ...point, bearing }
  })
  return { ...machine, placements }
}
