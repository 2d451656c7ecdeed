import { expect, test } from 'vitest'
import { parseUnit } from '../../src-main/formats/units.ts'
import { UNITS } from '../../src-main/vocabulary.ts'

test.each(Object.keys(UNITS))('%s is read as itself', (unit) => expect(parseUnit(unit)).toBe(unit))

test.each([
  ['g', ['G', " g's "]],
  ['m/s²', ['m/s2', 'm/s^2', 'm s-2', 'm·s⁻²', 'M/S^2', 'm/s/s', 'm/s**2', 'ms-2']],
  ['mm/s', ['mm/sec', 'mm s-1']],
  ['in/s', ['ips', 'inch/s']],
  ['°C', ['degC', 'deg C', '℃', 'ºC', 'Celsius']],
  ['rpm', ['RPM', '1/min', 'r/min']],
  ['mg', ['mG', 'milli-g']],
  ['µm', ['um', 'μm', 'microns']],
  ['mil', ['mils']],
  ['°F', ['degF', '℉', 'Fahrenheit']],
  ['A', ['amps', 'Ampere']],
  [null, ['a', 'Amp', 'Mg', 'MV', 'mPa', 'MPa', 'ms', 'C', 'g²/Hz', '']],
])('%s is what these mean: %j', (unit, spellings) => {
  expect(spellings.map(parseUnit)).toEqual(spellings.map(() => unit))
})
