import type { Random } from '../../signal/random.ts'
import type { FaultOrders } from '../../vocabulary.ts'
import { between, scatter } from './chance.ts'
import { faultKnocks } from './drivetrain.ts'
import { GEARBOX, RATE_HZ } from './machine.ts'
import type { Damage, Operation } from './state.ts'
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
  const striking = strikingOf(damage.race, GEARBOX.orders, random)
  const blows = damageBlows(striking, shaft, { length, rateHz: RATE_HZ }, random)
  const energy = blows.reduce((sum, blow) => sum + blow.strength ** 2, 0)
  const scale = damageRms * Math.sqrt(((1 - rumbleShare) * length) / (energy || 1))
  return {
    impacts: [
      ...blows.map(({ at, strength }) => ({ at, strength: scale * strength })),
      ...faultKnocks(operation, { shaft, length }, random),
    ],
    rumbleRms: damageRms * Math.sqrt(rumbleShare),
    rollingRms: ROLLING_RMS * roughness * duty * scatter(random, 0.03),
  }
}

/** When the damage is struck, and how hard compared with the other times. */
export function damageBlows(
  { order, loading }: Striking,
  shaft: Pick<Family, 'hz' | 'turns'>,
  { length, rateHz }: { length: number; rateHz: number },
  random: Random,
) {
  const period = rateHz / (order * shaft.hz)
  const blows: Impact[] = []
  for (let at = period * random.uniform(); at < length; at += period * scatter(random, JITTER)) {
    const turns = shaft.turns + (shaft.hz * at) / rateHz
    const strength = loading(turns, blows.length) * scatter(random, 0.15)
    blows.push({ at: Math.floor(at), strength })
  }
  return blows
}

export interface Striking {
  order: number
  loading(shaftTurns: number, blow: number): number
}

export function strikingOf(part: Damage['race'], orders: FaultOrders, random: Random): Striking {
  const { bpfo, bpfi, bsf, ftf } = orders
  const balls = Math.round(bpfo + bpfi)
  // The cage's speed over that of pure rolling.
  const grip = 1 - between(random, ...CAGE_SLIP)
  const loadedZone = (turns: number) => 1 + 0.6 * Math.cos(2 * Math.PI * turns)
  switch (part) {
    case 'outer':
      return { order: bpfo * grip, loading: () => 1 }
    // An inner-race spall turns with the shaft, into the loaded zone and out of it.
    case 'inner':
      return { order: balls - bpfo * grip, loading: loadedZone }
    // The cage carries a ball through that zone. Its blows on the inner race are further away.
    case 'ball':
      return {
        order: 2 * bsf * grip,
        loading: (turns, blow) => loadedZone(ftf * grip * turns) * (blow % 2 === 0 ? 1 : 0.75),
      }
    // A broken pocket lets its ball go as it enters the loaded zone.
    case 'cage':
      return { order: ftf * grip, loading: () => 1 }
  }
}
