import type { Random } from '../../signal/random.ts'
import { between, scatter } from './chance.ts'
import { BALLS, GEARBOX, RATE_HZ } from './machine.ts'
import type { Operation } from './state.ts'
import type { Family } from './tones.ts'

/** RMS at the input bearing, in m/s²: of smooth races, and what a failed one adds to that. */
const ROLLING_RMS = 0.8
const FAILED_RMS = 9.6

/** As a spall lengthens, rumble takes over from single blows, and the kurtosis falls again. */
const FAILED_RUMBLE_SHARE = 0.45

/** The cage lags pure rolling by up to this, and each ball wanders in its pocket. */
const CAGE_SLIP = [0.004, 0.01] as const
const JITTER = 0.006

export interface Impact {
  /** In samples. */
  at: number
  /** The height of a one-sample pulse. */
  strength: number
}

/** The broadband forces in the bearings, scaled as the acceleration that they cause next to them. */
export interface BearingForces {
  impacts: Impact[]
  /** White noise from the damaged race. */
  rumbleRms: number
  /** White noise that every bearing makes. */
  rollingRms: number
}

export function bearingForces(
  operation: Operation,
  { shaft, length }: { shaft: Family; length: number },
  random: Random,
): BearingForces {
  const { rpm, load, roughness, damage } = operation
  if (rpm === 0) return { impacts: [], rumbleRms: 0, rollingRms: 0 }

  const duty = (rpm / GEARBOX.rpm) * Math.sqrt(0.3 + 0.7 * load)
  const damageRms = FAILED_RMS * damage.spall * duty
  const rumbleShare = FAILED_RUMBLE_SHARE * Math.min(1, damage.spall)
  const blows = ballPasses(damage.race, shaft, length, random)
  const energy = blows.reduce((sum, blow) => sum + blow.strength ** 2, 0)
  const scale = damageRms * Math.sqrt(((1 - rumbleShare) * length) / energy)
  return {
    impacts: blows.map(({ at, strength }) => ({ at, strength: scale * strength })),
    rumbleRms: damageRms * Math.sqrt(rumbleShare),
    rollingRms: ROLLING_RMS * roughness * duty * scatter(random, 0.03),
  }
}

/** When a ball meets the spall, and how hard compared with the others. */
function ballPasses(race: 'outer' | 'inner', shaft: Family, length: number, random: Random) {
  const outerOrder = GEARBOX.orders.bpfo * (1 - between(random, ...CAGE_SLIP))
  const order = race === 'outer' ? outerOrder : BALLS - outerOrder
  const period = RATE_HZ / (order * shaft.hz)
  const passes: Impact[] = []
  for (let at = period * random.uniform(); at < length; at += period * scatter(random, JITTER)) {
    // An inner-race spall turns with the shaft, into the loaded zone and out of it.
    const angle = 2 * Math.PI * (shaft.turns + (shaft.hz * at) / RATE_HZ)
    const loading = race === 'outer' ? 1 : 1 + 0.6 * Math.cos(angle)
    passes.push({ at: Math.floor(at), strength: loading * scatter(random, 0.15) })
  }
  return passes
}
