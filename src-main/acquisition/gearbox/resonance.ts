export interface Mode {
  hz: number
  /** The damping ratio. */
  damping: number
  /** The part of a white force's power that comes out through this mode. */
  share: number
}

/** y[n] = gain (x[n] − x[n − 2]) + first y[n − 1] − second y[n − 2] */
export interface Resonator {
  gain: number
  first: number
  second: number
}

export function resonator({ hz, damping, share }: Mode, rateHz: number): Resonator {
  const angle = (2 * Math.PI * hz) / rateHz
  const radius = Math.exp(-damping * angle)
  return {
    // With zeros at 0 Hz and at half the rate, the power gain is 2 / (1 − radius²) at any angle.
    gain: Math.sqrt((share * (1 - radius ** 2)) / 2),
    first: 2 * radius * Math.cos(angle),
    second: radius ** 2,
  }
}

/**
 * Adds two resonators' response to `force` into `out`. Each sample must wait for the one before,
 * so a processor runs two side by side in the time of one.
 */
export function ringPair(force: Float64Array, [a, b]: Resonator[], out: Float64Array): void {
  const { gain: gainA, first: firstA, second: secondA } = a
  const { gain: gainB, first: firstB, second: secondB } = b
  let lastA = 0
  let olderA = 0
  let lastB = 0
  let olderB = 0
  for (let index = 2; index < force.length; index++) {
    const change = force[index] - force[index - 2]
    const nextA = gainA * change - secondA * olderA + firstA * lastA
    const nextB = gainB * change - secondB * olderB + firstB * lastB
    out[index] += nextA + nextB
    olderA = lastA
    olderB = lastB
    lastA = nextA
    lastB = nextB
  }
}
