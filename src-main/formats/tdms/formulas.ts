import { damaged } from '../file.ts'
import { checkLimit } from '../limits.ts'
import { polynomial, thermocoupleVoltage } from './thermocouples.ts'

const [CURRENT_EXCITATION, VOLTAGE_EXCITATION] = [10134, 10322]

/** A scale's property, by the name that follows `NI_Scale[n]_Type_`. */
export type Setting = (name: string, fallback?: number) => number
export type Formula = (input: number) => number
/** Null for a variety that is not known here. */
type Maker = (setting: Setting, channel: { isThermocouple: boolean }) => Formula | null

/** By the scale's type. */
export const FORMULAS = new Map<unknown, Maker>([
  ['AdvancedAPI', () => (input) => input],
  ['Linear', linear],
  ['Polynomial', (setting) => polynomial.bind(null, listOf(setting, 'Coefficients', 4))],
  ['Table', table],
  ['RTD', resistanceThermometer],
  ['Thermistor', thermistor],
  ['Thermocouple', thermocouple],
  ['Strain', strain],
])

function linear(setting: Setting): Formula {
  const [slope, intercept] = [setting('Slope'), setting('Y_Intercept')]
  return (input) => input * slope + intercept
}

/** DAQmx writes the table of a thermocouple's cold junction the other way round. */
function table(setting: Setting, { isThermocouple }: { isThermocouple: boolean }): Formula {
  const lists = [listOf(setting, 'Pre_Scaled_Values'), listOf(setting, 'Scaled_Values')]
  const [inputs, outputs] = isThermocouple ? lists.toReversed() : lists
  if (inputs[0] > inputs[1]) for (const list of lists) list.reverse()
  const rises = inputs.every((value, at) => at === 0 || value > inputs[at - 1])
  if (!rises || inputs.length < 2 || inputs.length !== outputs.length) {
    throw damaged('a scaling table is out of order')
  }
  return (input) => {
    let [low, high] = [0, inputs.length - 1]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (inputs[middle] > input) high = middle
      else low = middle
    }
    const share = Math.max(0, Math.min(1, (input - inputs[low]) / (inputs[high] - inputs[low])))
    return outputs[low] + share * (outputs[high] - outputs[low])
  }
}

/** Callendar–Van Dusen, whose quartic term applies below zero. */
function resistanceThermometer(setting: Setting): Formula {
  const [a, b, c] = [setting('A'), setting('B'), setting('C')]
  const [current, nominal] = [setting('Current_Excitation'), setting('R0_Nominal_Resistance')]
  const leads = leadResistance(setting, CURRENT_EXCITATION)
  const celsiusOf = inverted(
    (t) => nominal * (1 + a * t + b * t * t + (t < 0 ? c * (t - 100) * t ** 3 : 0)),
  )
  return (volts) => celsiusOf(volts / current - leads)
}

/** Steinhart–Hart. */
function thermistor(setting: Setting): Formula {
  const [a, b, c] = [setting('A'), setting('B'), setting('C')]
  const [kind, excitation] = [setting('Excitation_Type'), setting('Excitation_Value')]
  const divider = kind === VOLTAGE_EXCITATION ? setting('R1_Reference_Resistance') : null
  const [leads, offset] = [leadResistance(setting, kind), setting('Temperature_Offset')]
  return (volts) => {
    const ohms = divider === null ? volts / excitation : divider / (excitation / volts - 1)
    const log = Math.log(ohms - leads)
    return 1 / (a + b * log + c * log ** 3) - offset
  }
}

function thermocouple(setting: Setting): Formula | null {
  const voltage = thermocoupleVoltage(setting('Thermocouple_Type'))
  return setting('Scaling_Direction', 0) === 1 ? voltage : voltage && inverted(voltage)
}

/** A bridge's output, as a share r of its excitation, gives the strain −r / (p + q r) / gauge factor. */
function strain(setting: Setting): Formula | null {
  const poisson = setting('Poisson_Ratio')
  const bridges: Record<number, { p: number; q: number; hasLeads?: boolean } | undefined> = {
    10183: { p: 1, q: 0 },
    10184: { p: (1 + poisson) / 2, q: 0 },
    10185: { p: (1 + poisson) / 2, q: (1 - poisson) / 2 },
    10188: { p: (1 + poisson) / 4, q: (1 - poisson) / 2, hasLeads: true },
    10189: { p: 1 / 2, q: 0, hasLeads: true },
    10271: { p: 1 / 4, q: 1 / 2, hasLeads: true },
    10272: { p: 1 / 4, q: 1 / 2, hasLeads: true },
  }
  const bridge = bridges[setting('Configuration')]
  if (!bridge) return null
  const leads = bridge.hasLeads ? setting('Lead_Wire_Resistance') / setting('Gage_Resistance') : 0
  const gain =
    (setting('Bridge_Shunt_Calibration_Gain_Adjustment') * (1 + leads)) / setting('Gage_Factor')
  const [initial, excitation] = [setting('Initial_Bridge_Voltage'), setting('Voltage_Excitation')]
  return (volts) => {
    const share = (volts - initial) / excitation
    return (-gain * share) / (bridge.p + bridge.q * share)
  }
}

/** The temperature at which a sensor gives a reading, by Newton's method. NaN if there is none. */
function inverted(readingAt: Formula): Formula {
  return (reading) => {
    let celsius = 0
    for (let step = 0; step < 20; step++) {
      const here = readingAt(celsius)
      const change = (reading - here) * (0.01 / (readingAt(celsius + 0.01) - here))
      celsius += change
      if (Math.abs(change) < 1e-5) return celsius
    }
    return NaN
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
