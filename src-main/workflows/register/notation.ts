import { headerWords } from '../../formats/headed-table.ts'
import { parseNumber, quote } from '../../formats/number.ts'
import { checkSensorName } from '../../history/assets.ts'
import { UserError } from '../../user-error.ts'
import { BEARINGS, COMPONENTS, DIRECTIONS, FAULT_ORDER_KEYS } from '../../vocabulary.ts'
import { PLAIN_MACHINE, UNDER_A_THOUSAND } from '../../vocabulary.ts'
import type { FittedBearing, Machine, Placement, Shaft, Tachometer } from '../../vocabulary.ts'
import { checkRange, inQuotes, isClearing, itemText, keyOf, listed } from './cell-text.ts'
import { numbersText, readName, readNumbers, splitItem, splitList, unquoted } from './cell-text.ts'

// How a register's cell spells each part of a machine. docs/register.md shows the forms.

const FIGURES = /(?:^| )(orders|geometry) ([^"]+)$/i
const POINT_CODES = /^([A-Z]\d[HVA] +)+[A-Z]\d[HVA]$/i

const inCatalogue = (text: string) =>
  Object.keys(BEARINGS).find((name) => keyOf(name) === keyOf(text))

export function bearingCell(bearing: FittedBearing): string {
  if ('name' in bearing) return bearing.name
  const { designation: stamp } = bearing
  const parts = stamp
    ? [inCatalogue(stamp) || FIGURES.test(stamp) ? inQuotes(stamp) : listed(stamp)]
    : []
  if ('orders' in bearing) {
    parts.push('orders', numbersText(FAULT_ORDER_KEYS.map((key) => bearing.orders[key])))
  } else if ('geometry' in bearing) {
    const { elements, elementMm, pitchMm, contactDegrees } = bearing.geometry
    parts.push('geometry', numbersText([elements, elementMm, pitchMm, contactDegrees]))
  }
  return parts.join(' ')
}

/** Only the catalogue's very name is taken for its bearing, since geometry differs between makers. */
export function readBearing(text: string, old: FittedBearing | null): FittedBearing | null {
  if (isClearing(text)) return null
  const name = inCatalogue(text)
  if (name) return { name }
  const [, kind, numbers] = FIGURES.exec(text) ?? []
  const stamp = unquoted(text.replace(FIGURES, '').trim())
  const designation = stamp ? readName(stamp, 'designation') : old?.designation
  if (kind) return { ...readFigures(kind, numbers), ...(designation && { designation }) }
  // Figures that were typed for this very bearing, or for one without a name, are not lost.
  const isSame = old && !('name' in old) && keyOf(old.designation ?? stamp) === keyOf(stamp)
  return { ...(isSame && old), designation: readName(stamp, 'designation') }
}

function readFigures(kind: string, text: string) {
  if (kind.toLowerCase() === 'orders') {
    const orders = readNumbers(text, '3.585/5.415/2.357/0.398', UNDER_A_THOUSAND)
    const [bpfo, bpfi, bsf, ftf] = orders.map((order) => checkRange(order, 1000))
    return { orders: { bpfo, bpfi, bsf, ftf } }
  }
  const sizes = readNumbers(text, '9/7.94/39.04/0', UNDER_A_THOUSAND)
  const [elements, elementMm, pitchMm, contactDegrees] = sizes
  return { geometry: { elements, elementMm, pitchMm, contactDegrees } }
}

export function pointItems({ placements, shafts }: Machine): string[] {
  return placements.map(({ sensor, component, end, direction, shaft, bearing }) =>
    itemText(POINT_CODES.test(sensor) ? inQuotes(sensor) : listed(sensor), [
      component,
      end && `${end} end`,
      direction,
      shaft !== shafts[0].name && `shaft ${listed(shaft)}`,
      bearing && `bearing ${bearingCell(bearing)}`,
    ]),
  )
}

/**
 * Adds the listed points, and changes what is stated of those that are there. `common` is stated
 * of each, and a new one starts as its namesake in `usual`.
 */
export function withPoints(machine: Machine, text: string, common: string[], usual: Placement[]) {
  const byName = (points: Placement[]) => new Map(points.map((one) => [keyOf(one.sensor), one]))
  const [points, usualPoints] = [byName(machine.placements), byName(usual)]
  const items = splitList(text, false).flatMap((item) =>
    POINT_CODES.test(item) ? item.split(/ +/) : item,
  )
  for (const { head, facts } of items.map(splitItem)) {
    const sensor = readName(unquoted(head), 'sensor')
    checkSensorName(sensor)
    const plain = { direction: null, shaft: machine.shafts[0].name, bearing: null }
    let point = points.get(keyOf(sensor)) ?? { ...plain, ...usualPoints.get(keyOf(sensor)), sensor }
    for (const fact of [...common, ...facts])
      point = { ...point, ...readFact(fact, point, machine) }
    points.set(keyOf(sensor), point)
  }
  return { ...machine, placements: [...points.values()] }
}

function readFact(fact: string, point: Placement, { shafts }: Machine): Partial<Placement> {
  const [, kind, value] = /^(shaft|bearing) +(.+)$/is.exec(fact) ?? []
  if (/^bearing/i.test(kind)) return { bearing: readBearing(value, point.bearing) }
  if (kind) return { shaft: shaftNamed(value, shafts) }
  const words = headerWords(fact)
  const direction = DIRECTIONS.find((one) => [one, one[0]].includes(words))
  const component = COMPONENTS.find((one) => one === words)
  if (direction) return { direction }
  if (component) return { component }
  if (/^(de|drive end|inboard)$/.test(words)) return { end: 'drive' }
  if (/^(nde|non drive end|outboard)$/.test(words)) return { end: 'non-drive' }
  throw new UserError(
    `${quote(fact)} says nothing known about the sensor "${point.sensor}".`,
    'Write it like P1H [pump, drive end, horizontal, shaft output, bearing 6205].',
  )
}

/** In the spelling of the one that it means, if there is one. */
function shaftNamed(text: string, shafts: Shaft[]): string {
  const name = readName(unquoted(text), 'shaft')
  return shafts.find((shaft) => keyOf(shaft.name) === keyOf(name))?.name ?? name
}

export function drivesCell({ shafts }: Machine): string {
  const items = shafts.flatMap(({ name, drive }, at) => {
    if (!drive) return name === PLAIN_MACHINE.shafts[0].name ? [] : `first shaft ${listed(name)}`
    return itemText(`${drive.by} ${numbersText([drive.driver, drive.driven])}`, [
      drive.from !== shafts[at - 1].name && `from ${listed(drive.from)}`,
      `to ${listed(name)}`,
    ])
  })
  return items.join('; ')
}

/** The cell states the whole train. A shaft that it does not name keeps the name of its place. */
export function withDrives(machine: Machine, text: string): Machine {
  const items = splitList(text, true).map(splitItem)
  const [, first] = /^first shaft +(.+)$/is.exec(items[0]?.head ?? '') ?? []
  const drives = first ? items.slice(1) : items
  const [oldFirst] = machine.shafts
  const shafts = [{ ...oldFirst, name: first ? shaftNamed(first, []) : oldFirst.name }]
  for (const { head, facts } of drives) {
    const [, by, sizes] = /^(belt|gear)s? +(.+)$/i.exec(head) ?? []
    if (!by || !facts.every((fact) => /^(from|to) /i.test(fact))) {
      throw new UserError(
        `${quote(itemText(head, facts))} is not a drive.`,
        'Write it like belt 140/280 or gear 23/67 [to output], the driver first.',
      )
    }
    const named = (word: string, among: Shaft[]) => {
      const fact = facts.find((one) => one.toLowerCase().startsWith(word))
      return fact && shaftNamed(fact.slice(word.length).trim(), among)
    }
    const [driver, driven] = readNumbers(sizes, '140/280').map((size) => checkRange(size, 100_000))
    const unnamed = shafts.length === drives.length ? 'output' : `shaft ${shafts.length + 1}`
    const from = named('from', shafts) ?? shafts.at(-1)!.name
    shafts.push({
      name: named('to', machine.shafts.slice(1)) ?? machine.shafts[shafts.length]?.name ?? unnamed,
      drive: { from, by: by.toLowerCase() as 'belt' | 'gear', driver, driven },
    })
  }
  const placements = machine.placements.map((point) =>
    point.shaft === oldFirst.name ? { ...point, shaft: shafts[0].name } : point,
  )
  return { ...machine, shafts, placements }
}

export const tachometerCell = ({ sensor, pulsesPerTurn }: Tachometer) =>
  itemText(listed(sensor), [pulsesPerTurn !== null && `pulses ${pulsesPerTurn}`])

export function readTachometerCell(text: string): Tachometer {
  const { head, facts } = splitItem(text)
  const sensor = readName(unquoted(head), 'sensor')
  if (facts.length === 0) return { sensor, pulsesPerTurn: null }
  const [, pulses] = /^pulses +(\d+)$/i.exec(facts.join()) ?? []
  if (pulses) return { sensor, pulsesPerTurn: checkRange(parseNumber(pulses), 100_000) }
  throw new UserError(`${quote(text)} cannot be read.`, 'Write it like keyphasor [pulses 1].')
}
