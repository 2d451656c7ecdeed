import { FEWEST_TURNS } from '../../health/diagnosis/limits.ts'
import { figure } from '../../reports/wording.ts'
import type { Flaw, SensorKind, Unit } from '../../vocabulary.ts'
import { recordedQuantity } from './shown-as.ts'

/** `FEWEST_TURNS` of a four-pole motor, for where the speed is not known. */
const SHORTEST_SECONDS = 0.4

const FLAW_CAUTIONS: Record<Flaw, string> = {
  flat: 'The record is flat, so nothing can be concluded about the machine. Check the sensor and its cable.',
  clipped:
    'The record is clipped, so its size, zone and harmonics cannot be trusted. Measure again with a wider range.',
  settling:
    'The sensor had not settled, so the overall values and low frequencies cannot be trusted. Wait longer before measuring.',
}

interface Facts {
  kind: SensorKind
  unit: Unit
  flaw: Flaw | null
  seconds: number
  kept: boolean
  /** Of the sensor's shaft; 0 where the machine stood. */
  shaftHz: number | null
}

/** What cannot be concluded from a record, and why. */
export function cautionsOf({ kind, unit, flaw, seconds, kept, shaftHz }: Facts): string[] {
  const isShort = shaftHz ? seconds * shaftHz < FEWEST_TURNS : seconds < SHORTEST_SECONDS
  const turns = shaftHz ? `, ${figure(seconds * shaftHz, 2)} turns of its shaft` : ''
  const cautions = [
    !kept &&
      'The samples of this record are no longer kept, so only its overall values can be shown.',
    flaw && FLAW_CAUTIONS[flaw],
    isShort &&
      `The record is too short (${figure(seconds)} s${turns}): lines under ${figure(2 / seconds, 2)} Hz apart run together, so a fault may be hidden.`,
    shaftHz === 0 && 'The machine was stopped, so nothing can be concluded about its condition.',
    shaftHz === null &&
      'The speed is not known, so there are no orders, fault frequencies or findings. Give it in the set-up, or set it from a peak.',
    kind === 'vibration' &&
      !recordedQuantity(unit) &&
      'The unit of vibration is not known, so there is no velocity, displacement or ISO zone. Frequencies still hold.',
    kind === 'sound' &&
      unit !== 'Pa' &&
      'The microphone is not calibrated in pascals, so there is no level in dB SPL. Frequencies still hold.',
  ]
  return cautions.filter((caution) => typeof caution === 'string')
}
