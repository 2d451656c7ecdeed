import { between } from '../../src-main/acquisition/gearbox/chance.ts'
import { withFault } from '../../src-main/acquisition/gearbox/faults.ts'
import { rpmAt } from '../../src-main/acquisition/gearbox/machine.ts'
import { createRig } from '../../src-main/acquisition/gearbox/rig.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { running } from '../acquisition/gearbox/states.ts'

/** Another specimen of the simulated gearbox at another load, with a fault of some size or none. */
export function rigCase(fault, seed) {
  const random = createRandom(seed)
  const load = between(random, 0.5, 1.1)
  const sound = { ...running(), load, rpm: rpmAt(load), roughness: between(random, 1, 1.2) }
  const state = withFault(sound, fault, { size: between(random, 0.3, 1), variant: seed })
  return createRig(random).measure(state, null)
}
