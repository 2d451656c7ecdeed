import { createRandom } from '../../signal/random.ts'
import type { Capture } from '../../vocabulary.ts'
import { branch } from './chance.ts'
import { lifeStates } from './life-states.ts'
import { createRig } from './rig.ts'

export { GEARBOX } from './machine.ts'

export interface LifeOptions {
  count: number
  seed: number
  /** The last measurement's time, in milliseconds since 1970 UTC. It changes no sample. */
  endTime: number
  intervalSeconds: number
}

/** One life of the gearbox from new to failed, oldest measurement first. */
export function* simulateLife(options: LifeOptions): Generator<Capture> {
  const { count, seed, endTime, intervalSeconds } = options
  const random = createRandom(seed)
  const rig = createRig(branch(random))
  let remaining = count
  for (const state of lifeStates(options, branch(random))) {
    remaining--
    yield rig.measure(state, Math.round(endTime - remaining * intervalSeconds * 1000))
  }
}
