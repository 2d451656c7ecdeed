import { unitName } from '../../reports/wording.ts'
import {
  QUANTITIES,
  UNIT_SYSTEMS,
  UNITS,
  type Display,
  type Quantity,
  type Unit,
} from '../../vocabulary.ts'

const TO_SI: Record<string, number> = {
  ...Object.fromEntries(Object.entries(UNITS).map(([unit, { toSi }]) => [unit, toSi])),
  µm: 1e-6,
  mil: 25.4e-6,
}

/** The reference values of ISO 1683, in base units. */
const REFERENCES = {
  acceleration: { si: 1e-6, text: 'dB re 1 µm/s²' },
  velocity: { si: 1e-9, text: 'dB re 1 nm/s' },
  displacement: { si: 1e-12, text: 'dB re 1 pm' },
}
const SOUND_REFERENCE_PA = 20e-6

export interface Shown {
  /** Such as "velocity". */
  name: string
  unit: string
  /** Multiplies the recorded values, once they are integrated, into `unit`. */
  factor: number
  /** −1 differentiates. */
  integrations: number
  aWeighted: boolean
  /** 0 dB is an RMS value of `reference`, in `unit`. */
  decibels: { reference: number; unit: string }
}

/** Null where the unit is neither an acceleration nor a velocity. */
export const recordedQuantity = (unit: Unit): Quantity | null =>
  QUANTITIES.find((quantity) => quantity === UNITS[unit].quantity) ?? null

/** As much of `display` as a record in this unit can give. */
export function shownAs(recordedUnit: Unit, display: Display): Shown {
  const recorded = recordedQuantity(recordedUnit)
  if (!recorded) return shownUnconverted(recordedUnit, display)
  const name = display.quantity ?? recorded
  const place = QUANTITIES.indexOf(name)
  const integrations = place - QUANTITIES.indexOf(recorded)
  const keepsUnit = display.units === null && integrations === 0
  const unit = keepsUnit ? recordedUnit : UNIT_SYSTEMS[display.units ?? 'metric'][place]
  const { si, text } = REFERENCES[name]
  return {
    name,
    unit,
    factor: TO_SI[recordedUnit] / TO_SI[unit],
    integrations,
    aWeighted: false,
    decibels: { reference: si / TO_SI[unit], unit: text },
  }
}

function shownUnconverted(recordedUnit: Unit, { aWeighted }: Display): Shown {
  const unit = unitName(recordedUnit)
  const same = { unit, factor: 1, integrations: 0 }
  if (recordedUnit !== 'Pa') {
    const decibels = { reference: 1, unit: `dB re 1 ${unit}` }
    return { ...same, name: 'signal', aWeighted: false, decibels }
  }
  const level = `${aWeighted ? 'dB(A)' : 'dB'} SPL re 20 µPa`
  return {
    ...same,
    name: aWeighted ? 'A-weighted sound' : 'sound pressure',
    aWeighted,
    decibels: { reference: SOUND_REFERENCE_PA, unit: level },
  }
}
