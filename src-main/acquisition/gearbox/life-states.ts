import type { Random } from '../../signal/random.ts'
import { between, createDrift } from './chance.ts'
import { settledTemperatures, warm } from './heat.ts'
import { rpmAt } from './machine.ts'
import type { Damage, Operation, RigState, Temperatures } from './state.ts'
import { planStops } from './stops.ts'
import { createWearCurve, roughnessAt } from './wear.ts'

const HOUR_SECONDS = 3600
const DAY_SECONDS = 24 * HOUR_SECONDS
const USUAL_LOAD = 0.95

/**
 * The machine at each of `count` evenly spaced times, from new to failed. Wear follows the share
 * of the life that has passed; load, room and heat follow the clock. It is warm from the start.
 */
export function* lifeStates(
  { count, intervalSeconds }: { count: number; intervalSeconds: number },
  random: Random,
): Generator<RigState> {
  const nextDamage = createDamage(random)
  const nextSurroundings = createSurroundings(random)
  const stopped = planStops(count, random)
  let temperaturesC: Temperatures | undefined

  for (let index = 0; index < count; index++) {
    const age = index / Math.max(1, count - 1)
    const { load, ...room } = nextSurroundings(intervalSeconds)
    const operation: Operation = {
      ...(stopped.has(index) ? { rpm: 0, load: 0 } : { rpm: rpmAt(load), load }),
      ...room,
      roughness: roughnessAt(age),
      damage: nextDamage(age, intervalSeconds),
    }
    temperaturesC = temperaturesC
      ? warm(temperaturesC, operation, intervalSeconds)
      : settledTemperatures(operation)
    yield { ...operation, temperaturesC }
  }
}

/** Debris and lubricant come and go, so each effect of the wear wanders on its own. */
function createDamage(random: Random): (age: number, seconds: number) => Damage {
  const race = random.uniform() < 0.5 ? 'outer' : 'inner'
  const wearAt = createWearCurve(random)
  const spall = createDrift(random, 0.04, HOUR_SECONDS / 6)
  const clearance = createDrift(random, 0.05, HOUR_SECONDS)
  const friction = createDrift(random, 0.15, 2 * HOUR_SECONDS)
  return (age, seconds) => ({
    race,
    spall: wearAt(age) * Math.exp(spall(seconds)),
    clearance: wearAt(age) * Math.exp(clearance(seconds)),
    friction: wearAt(age) * Math.exp(friction(seconds)),
  })
}

function createSurroundings(random: Random) {
  const meanC = between(random, 19, 25)
  const load = createDrift(random, 0.035, 2 * HOUR_SECONDS)
  const weather = createDrift(random, 1.2, DAY_SECONDS / 2)
  const plantNoise = createDrift(random, 0.3, HOUR_SECONDS / 2)
  // The life has its own time of day, so that its samples do not depend on its date.
  let days = random.uniform()
  return (seconds: number) => {
    days += seconds / DAY_SECONDS
    return {
      load: USUAL_LOAD + load(seconds),
      ambientC: meanC + 2 * Math.sin(2 * Math.PI * days) + weather(seconds),
      plantNoise: Math.exp(plantNoise(seconds)),
    }
  }
}
