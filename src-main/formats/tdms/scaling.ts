import { UserError } from '../../user-error.ts'
import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import type { Cursor } from '../sample-types.ts'
import type { Properties } from './metadata.ts'

/** As a scale's input: the stored values. */
export const RAW = 0xffffffff
const [CURRENT_EXCITATION, VOLTAGE_EXCITATION] = [10134, 10322]
/** Real channels have two or three, and each costs a pass over the samples. */
const MOST_SCALES = 32

/** A scale's property, by the name that follows `NI_Scale[n]_Type_`. */
type Setting = (name: string, fallback?: number) => number
type Formula = (input: number) => number

const FORMULAS: Record<string, ((setting: Setting) => Formula) | undefined> = {
  AdvancedAPI: () => (input) => input,
  Linear(setting) {
    const [slope, intercept] = [setting('Slope'), setting('Y_Intercept')]
    return (input) => input * slope + intercept
  },
  Polynomial(setting) {
    const coefficients = listOf(setting, 'Coefficients', 4)
    return (input) => coefficients.reduceRight((sum, coefficient) => sum * input + coefficient, 0)
  },
  Table: tableFormula,
  RTD(setting) {
    const [a, b, c, current, nominal] = [
      'A',
      'B',
      'C',
      'Current_Excitation',
      'R0_Nominal_Resistance',
    ].map((name) => setting(name))
    const leads = leadResistance(setting, CURRENT_EXCITATION)
    // Callendar–Van Dusen, whose quartic term applies below zero, solved by Newton's method.
    return (volts) => {
      const excess = (volts / current - leads) / nominal - 1
      let t = excess / a
      for (let step = 0; step < 8; step++) {
        t -= (a * t + b * t * t + (t < 0 ? c * (t - 100) * t ** 3 : 0) - excess) / (a + 2 * b * t)
      }
      return t
    }
  },
  Thermistor(setting) {
    const [a, b, c, kind, excitation, offset] = [
      'A',
      'B',
      'C',
      'Excitation_Type',
      'Excitation_Value',
      'Temperature_Offset',
    ].map((name) => setting(name))
    const divider = kind === VOLTAGE_EXCITATION ? setting('R1_Reference_Resistance') : null
    const leads = leadResistance(setting, kind)
    // Steinhart–Hart.
    return (volts) => {
      const ohms = divider === null ? volts / excitation : divider / (excitation / volts - 1)
      const log = Math.log(ohms - leads)
      return 1 / (a + b * log + c * log ** 3) - offset
    }
  },
}

/** The number of the scale that gives a channel's values, or null where they are stored scaled. */
export function finalScale(properties: Properties): number | null {
  if (properties.get('NI_Scaling_Status') === 'scaled') return null
  const numbers = [...properties.keys()].map((name) =>
    Number(/^NI_Scale\[(\d+)\]_Scale_Type$/.exec(name)?.[1] ?? -1),
  )
  const count =
    properties.get('NI_Number_Of_Scales') ?? numbers.reduce((a, b) => Math.max(a, b), -1) + 1
  return Number(count) > 0 ? Number(count) - 1 : null
}

/** Each scale takes its input from another, or from what `openStored` gives for its number. */
export function openScaled(
  name: string,
  properties: Properties,
  openStored: (scale: number) => Cursor,
): Cursor {
  let opened = 0
  const open = (scale: number): Cursor => {
    const type = properties.get(`NI_Scale[${scale}]_Scale_Type`)
    if (type === undefined) return openStored(scale)
    if (++opened > MOST_SCALES) throw damaged(`the scales of "${name}" have no end`)
    const setting: Setting = (key, fallback) => {
      const value = properties.get(`NI_Scale[${scale}]_${type}_${key}`) ?? fallback
      if (typeof value !== 'number') throw damaged(`a scale of "${name}" lacks its ${key}`)
      return value
    }
    if (type === 'Add' || type === 'Subtract') {
      const [left, right] = ['Left', 'Right'].map((side) =>
        open(setting(`${side}_Operand_Input_Source`)),
      )
      // NI's own readers take the left operand from the right.
      return combined(right, left, type === 'Add' ? 1 : -1)
    }
    const formula = Object.hasOwn(FORMULAS, type) && FORMULAS[type]?.(setting)
    if (formula) return mapped(open(setting('Input_Source', RAW)), formula)
    throw new UserError(
      `"${name}" is stored unscaled, with a scale of the type ${type} that Millwright cannot apply.`,
      'Leave this channel out, or save the file again with scaled values.',
    )
  }
  return open(finalScale(properties) ?? RAW)
}

function mapped(input: Cursor, formula: Formula): Cursor {
  return (target) => {
    const values = new Float64Array(target.length)
    input(values)
    for (let at = 0; at < values.length; at++) target[at] = formula(values[at])
  }
}

function combined(first: Cursor, second: Cursor, sign: number): Cursor {
  return (target) => {
    const [a, b] = [new Float64Array(target.length), new Float64Array(target.length)]
    first(a)
    second(b)
    for (let at = 0; at < a.length; at++) target[at] = a[at] + sign * b[at]
  }
}

/** The "scaled" values are the table's input, and the "pre-scaled" ones its output. */
function tableFormula(setting: Setting): Formula {
  const [inputs, outputs] = ['Scaled_Values', 'Pre_Scaled_Values'].map((name) =>
    listOf(setting, name),
  )
  if (inputs[0] > inputs[1]) for (const list of [inputs, outputs]) list.reverse()
  const rises = inputs.every((value, at) => at === 0 || value > inputs[at - 1])
  if (!rises || inputs.length < 2 || inputs.length !== outputs.length) {
    throw damaged('a scaling table is out of order')
  }
  return (input) => {
    const above = inputs.findIndex((value) => !(value <= input))
    if (above <= 0) return Number.isNaN(input) ? NaN : outputs.at(above)!
    const share = (input - inputs[above - 1]) / (inputs[above] - inputs[above - 1])
    return outputs[above - 1] + share * (outputs[above] - outputs[above - 1])
  }
}

function listOf(setting: Setting, name: string, usualLength?: number): number[] {
  const length = setting(`${name}_Size`, usualLength)
  checkLimit(length, 'variables')
  return Array.from({ length }, (_, at) => setting(`${name}[${at}]`))
}

function leadResistance(setting: Setting, excitation: number): number {
  const wires = setting('Resistance_Configuration')
  const leads = wires === 3 ? 1 : wires === 2 && excitation === CURRENT_EXCITATION ? 2 : 0
  return leads * setting('Lead_Wire_Resistance')
}
