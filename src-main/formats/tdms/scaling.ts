import { UserError } from '../../user-error.ts'
import { damaged } from '../file.ts'
import type { Cursor } from '../sample-types.ts'
import { FORMULAS, type Formula, type Setting } from './formulas.ts'
import type { Properties } from './metadata.ts'

/** As a scale's input: the stored values. */
export const RAW = 0xffffffff
/** A thermocouple has about ten, and each costs a pass over the samples. */
const MOST_SCALES = 32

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
  const isThermocouple = [...properties.values()].includes('Thermocouple')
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
      // NI's add-in for Excel takes the left operand from the right.
      return combined(right, left, type === 'Add' ? 1 : -1)
    }
    const formula = FORMULAS.get(type)?.(setting, { isThermocouple })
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
