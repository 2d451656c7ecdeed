/** A seeded source of random numbers: the same seed always gives the same sequence. */
export interface Random {
  /** In [0, 1). */
  uniform(): number
  /** Mean 0, standard deviation 1. */
  normal(): number
  /** A whole number from 0 to `count` − 1. */
  below(count: number): number
  /** Reorders `items` in place, and returns them. */
  shuffle<T>(items: T[]): T[]
}

/** A Weyl sequence passed through a 32-bit avalanche mixer. */
export function createRandom(seed: number): Random {
  let state = mix(seed | 0)

  function uniform(): number {
    state = (state + 0x9e3779b9) | 0
    return (mix(state) >>> 0) / 2 ** 32
  }

  const below = (count: number) => Math.floor(uniform() * count)

  return {
    uniform,
    below,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    shuffle(items) {
      for (let last = items.length - 1; last > 0; last--) {
        const other = below(last + 1)
        ;[items[last], items[other]] = [items[other], items[last]]
      }
      return items
    },
  }
}

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x21f0aaad)
  value = Math.imul(value ^ (value >>> 15), 0x735a2d97)
  return value ^ (value >>> 15)
}
