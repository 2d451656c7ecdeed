import { range } from '../../signal/statistics.ts'
import { createRandom } from '../../signal/random.ts'

/** Every order of up to four sensors. More sensors get this many orders, drawn with a fixed seed. */
const MOST_ORDERS = 24

/**
 * What each sensor adds to `worthOf`, averaged over the orders in which they could join: its
 * Shapley value. Leaving one out would show nothing where two sensors tell the same story. The
 * parts add up to the worth of all less the worth of none.
 */
export async function contributions(
  count: number,
  worthOf: (members: number[]) => Promise<number>,
): Promise<number[]> {
  const known = new Map<string, number>()
  async function worth(members: number[]) {
    const key = members.toSorted().join()
    if (!known.has(key)) known.set(key, await worthOf(members))
    return known.get(key)!
  }
  const orders = ordersOf(range(count))
  const parts = range(count).map(() => 0)
  for (const order of orders) {
    for (const [place, sensor] of order.entries()) {
      const gain = (await worth(order.slice(0, place + 1))) - (await worth(order.slice(0, place)))
      parts[sensor] += gain / orders.length
    }
  }
  return parts
}

function ordersOf(sensors: number[]): number[][] {
  if (sensors.length <= 4) return permutations(sensors)
  // The first to join gains most, so each drawn order is turned until everyone has been first.
  const random = createRandom(1)
  return range(Math.ceil(MOST_ORDERS / sensors.length)).flatMap(() => {
    const order = random.shuffle([...sensors])
    return order.map((_, turn) => [...order.slice(turn), ...order.slice(0, turn)])
  })
}

function permutations(items: number[]): number[][] {
  if (items.length === 0) return [[]]
  return items.flatMap((first, at) =>
    permutations(items.toSpliced(at, 1)).map((rest) => [first, ...rest]),
  )
}
