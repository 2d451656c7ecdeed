import { headerWords } from '../../formats/headed-table.ts'
import { markForThousands, parseNumber, quote, type DecimalMark } from '../../formats/number.ts'
import { UserError } from '../../user-error.ts'
import { FASTEST_RPM, MACHINE_CLASSES, MOST_DAYS, TEMPLATES } from '../../vocabulary.ts'
import type { Criticality, MachineClass, TemplateName } from '../../vocabulary.ts'
import { checkRange, numberText } from './cell-text.ts'

interface Quantity {
  /** Each unit's size in the first, which is the one that is stored. */
  units: Record<string, number>
  most: number
}

export const QUANTITIES = {
  rpm: {
    units: { rpm: 1, '1 min': 1, 'r min': 1, 'min 1': 1, 'u min': 1, min: 1, cpm: 1 },
    most: 1e6,
  },
  'interval (days)': { units: { days: 1, day: 1, d: 1, weeks: 7, week: 7 }, most: MOST_DAYS },
  'power (kW)': { units: { kw: 1, w: 0.001, mw: 1000, hp: 0.7457, horsepower: 0.7457 }, most: 1e6 },
  volts: { units: { v: 1, kv: 1000, vac: 1 }, most: 1e6 },
  amps: { units: { a: 1, amps: 1 }, most: 1e6 },
} satisfies Record<string, Quantity>
export type QuantityColumn = keyof typeof QUANTITIES

const INTERVALS = new Map(Object.entries({ daily: 1, weekly: 7, monthly: 30, quarterly: 90 }))

/** A spreadsheet turns a typed "1.480" into 1.48, and few machines are that slow. */
const isSlip = (column: QuantityColumn, value: number) =>
  column === 'rpm' && value < 10 && !Number.isInteger(value)

/** So that it is read back as it is, whatever else the table holds. */
export function quantityCell(column: QuantityColumn, value: number): string | number {
  const text = numberText(value)
  return isSlip(column, value) ? `${text} rpm` : text === String(value) ? value : text
}

/** The unit that a header states, as in "Speed (Hz)" or "power_hp". Brackets may hold other things. */
function unitIn(header: string, column: QuantityColumn): string | undefined {
  const words = ` ${headerWords(header)}`.replace(/ k (?=[wv]$)/, ' k')
  const others = [
    'hz',
    'rad s',
    'm s',
    'rps',
    'hours',
    'h',
    'months',
    'years',
    'kva',
    'ps',
    'ma',
    'ka',
  ]
  return [...Object.keys(QUANTITIES[column].units), ...others].find((unit) =>
    words.endsWith(` ${unit}`),
  )
}

/** Undefined for a power in no stated unit, which is as likely horsepower as kilowatts. */
export function readQuantity(
  column: QuantityColumn,
  cell: string,
  { header, mark }: { header: string; mark: DecimalMark | null },
): number | undefined {
  const days = column === 'interval (days)' && INTERVALS.get(cell.toLowerCase())
  if (days) return days
  const { units, most }: Quantity = QUANTITIES[column]
  const [, digits = cell, own] =
    /^(.*?\d) ?((?:1?\/|(?!e[+-]?\d)\p{L}).*)$/iu.exec(cell.replace(/(\d) 1\//, '$1/')) ?? []
  const unit = own ? headerWords(own) : unitIn(header, column)
  if (unit === undefined && column === 'power (kW)') return undefined
  const [usual] = Object.keys(units)
  if (unit !== undefined && !Object.hasOwn(units, unit)) {
    throw new UserError(`${quote(cell)} is not one number in ${usual}.`, `Give it in ${usual}.`)
  }
  const settling = {
    mark: markForThousands(digits, mark),
    most: column === 'rpm' ? FASTEST_RPM : most,
  }
  const [typed, size] = [parseNumber(digits, settling), units[unit ?? usual]]
  const value = checkRange(size === 1 ? typed : Number((typed * size).toPrecision(6)), most)
  if (own || !isSlip(column, value)) return value
  throw new UserError(
    `${quote(cell)} could mean ${Math.round(value * 1000)} or ${value}.`,
    `Write it as ${Math.round(value * 1000)} or as ${quantityCell(column, value)}.`,
  )
}

function chooser<Choice extends string>(what: string, spellings: Record<Choice, string>) {
  const choices = Object.keys(spellings) as Choice[]
  return (cell: string): Choice => {
    const words = headerWords(cell)
    const chosen = choices.find((one) => words.match(`^(${headerWords(one)}|${spellings[one]})$`))
    if (chosen) return chosen
    throw new UserError(`${quote(cell)} is not ${what}.`, `Give one of: ${choices.join(', ')}.`)
  }
}

const classTitle = (name: MachineClass) => headerWords(MACHINE_CLASSES[name].title)

export const readClass = chooser<MachineClass>('an ISO class', {
  small: `${classTitle('small')}|(class )?i|class 1`,
  'medium-rigid': `${classTitle('medium-rigid')}|(group )?2 rigid`,
  'medium-flexible': `${classTitle('medium-flexible')}|(group )?2 flexible`,
  'large-rigid': `${classTitle('large-rigid')}|(group )?1 rigid`,
  'large-flexible': `${classTitle('large-flexible')}|(group )?1 flexible`,
})

export const readCriticality = chooser<Criticality>('a criticality', {
  high: 'a|h|critical|vital',
  medium: 'b|m|med|essential|important',
  low: 'c|l|general|non critical',
})

export const readTemplate = chooser<TemplateName>('a template', {
  pump: 'motor (with a |and )?pump',
  fan: 'motor (with a |and )?fan',
  'belt-drive': `${headerWords(TEMPLATES['belt-drive'].title)}|belt|belt driven fan`,
  gearbox: 'motor (with a |and )?gearbox',
})

export const readYesOrNo = chooser('yes or no', { yes: 'y|true|1', no: 'n|false|0' })
