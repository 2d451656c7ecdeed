import type { Fault } from '../../vocabulary.ts'
import type { Damage, Operation } from './state.ts'

const SOUND_BEARING: Damage = { race: 'outer', spall: 0, clearance: 0, friction: 0 }

export const BEARING_PARTS = {
  'outer-race': 'outer',
  'inner-race': 'inner',
  'rolling-element': 'ball',
  cage: 'cage',
} as const

/** A fresh spall leaves the bearing tighter than one that has worn for a whole life. */
const CLEARANCE_SHARE = 0.25

/**
 * The same machine with this one fault in place of any that it had, or with none. `size` runs from
 * 0 to about 1, which needs repair now. Another `variant` gives another case of the same fault.
 */
export function withFault<State extends Operation>(
  state: State,
  fault: Fault | null,
  { size = 0.6, variant = 1 } = {},
): State {
  const sound = { ...state, damage: SOUND_BEARING, drivetrain: undefined }
  if (fault === null) return sound
  if (!isOfBearing(fault)) return { ...sound, drivetrain: { kind: fault, size, variant } }
  const clearance = CLEARANCE_SHARE * size
  return {
    ...sound,
    damage: { race: BEARING_PARTS[fault], spall: size, clearance, friction: size },
  }
}

export const isOfBearing = (fault: Fault): fault is keyof typeof BEARING_PARTS =>
  fault in BEARING_PARTS
