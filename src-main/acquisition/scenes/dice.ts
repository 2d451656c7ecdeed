import { createRandom, type Random } from '../../signal/random.ts'
import { between as drawBetween } from '../gearbox/chance.ts'
import { HEIGHT, WIDTH } from './canvas.ts'
import type { Point } from './shapes.ts'

/** The kinds of chance that a scene is made with. */
export interface Dice extends Random {
  between(low: number, high: number): number
  /** As likely to double as to halve, which suits sizes. */
  size(low: number, high: number): number
  chance(share: number): boolean
  pick<Item>(items: readonly Item[]): Item
  /** Makes from `fewest` to `most` things. */
  several<Item>(fewest: number, most: number, make: (index: number) => Item): Item[]
  /** In the picture, and `margin` of its size from the edges. */
  point(margin?: number): Point
  /** Mostly level or upright. */
  angle(): number
}

export function createDice(seed: number): Dice {
  const random = createRandom(seed)
  const between = (low: number, high: number) => drawBetween(random, low, high)
  const chance = (share: number) => random.uniform() < share
  return {
    ...random,
    between,
    chance,
    size: (low, high) => low * (high / low) ** random.uniform(),
    pick: (items) => items[random.below(items.length)],
    several: (fewest, most, make) =>
      Array.from({ length: fewest + random.below(most - fewest + 1) }, (_, index) => make(index)),
    point: (margin = 0) => ({
      x: WIDTH * between(margin, 1 - margin),
      y: HEIGHT * between(margin, 1 - margin),
    }),
    angle: () =>
      chance(0.5) ? (random.below(4) * Math.PI) / 2 + 0.08 * random.normal() : between(0, 7),
  }
}
