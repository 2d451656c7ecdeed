import { createRandom, type Random } from '../../signal/random.ts'

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random.uniform()
}

/** A positive factor around 1, whose logarithm has the standard deviation `spread`. */
export function scatter(random: Random, spread: number): number {
  return Math.exp(spread * random.normal())
}

/** A sequence of its own, so that one part's draws do not shift another's. */
export function branch(random: Random): Random {
  return createRandom(random.below(2 ** 32))
}

/**
 * A value that wanders about 0 with the standard deviation `spread`, and forgets its past over
 * `memorySeconds` (an Ornstein–Uhlenbeck process). Each call moves it on by `seconds`.
 */
export function createDrift(random: Random, spread: number, memorySeconds: number) {
  let value = spread * random.normal()
  return (seconds: number): number => {
    const kept = Math.exp(-seconds / memorySeconds)
    value = kept * value + spread * Math.sqrt(1 - kept ** 2) * random.normal()
    return value
  }
}
