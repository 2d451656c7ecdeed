import type { RigControls } from '../../vocabulary.ts'
import { withFault } from '../gearbox/faults.ts'
import { rpmAt } from '../gearbox/machine.ts'
import type { Operation } from '../gearbox/state.ts'

/** How the gearbox runs under these controls. */
export function operationUnder({ fault, severity, running, load }: RigControls): Operation {
  const healthy: Operation = {
    ...(running ? { rpm: rpmAt(load), load } : { rpm: 0, load: 0 }),
    ambientC: 22,
    plantNoise: 1,
    roughness: 1,
    damage: { race: 'outer', spall: 0, clearance: 0, friction: 0 },
  }
  return withFault(healthy, fault, { size: severity })
}
