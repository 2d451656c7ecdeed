import type { RigControls } from '../../vocabulary.ts'
import { rpmAt } from '../gearbox/machine.ts'
import type { Operation } from '../gearbox/state.ts'

/** How the gearbox runs under these controls. */
export function operationUnder({ fault, severity, running, load }: RigControls): Operation {
  const size = fault ? severity : 0
  return {
    ...(running ? { rpm: rpmAt(load), load } : { rpm: 0, load: 0 }),
    ambientC: 22,
    plantNoise: 1,
    roughness: 1,
    damage: {
      race: fault === 'inner-race' ? 'inner' : 'outer',
      spall: size,
      clearance: size,
      friction: size,
    },
  }
}
