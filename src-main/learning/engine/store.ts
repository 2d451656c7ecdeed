import type { Random } from '../../signal/random.ts'
import { feedName, type Slot } from './scope.ts'
import type { Arrays } from './session.ts'
import { sizeOf } from './shape.ts'

/** The numbers of some slots, end to end in one array. */
export interface Store {
  values: Float32Array
  /** Each `view` is a part of `values`. */
  entries: { slot: Slot; view: Float32Array }[]
}

export function createStore(slots: readonly Slot[], role: Slot['role']): Store {
  const chosen = slots.filter((slot) => slot.role === role)
  const values = new Float32Array(chosen.reduce((total, slot) => total + sizeOf(slot.shape), 0))
  let offset = 0
  const entries = chosen.map((slot) => {
    const view = values.subarray(offset, offset + sizeOf(slot.shape))
    offset += view.length
    return { slot, view }
  })
  return { values, entries }
}

export function feedsOf(entries: Store['entries']): Arrays {
  return Object.fromEntries(entries.map(({ slot, view }) => [feedName(slot), view]))
}

export function byName(entries: Store['entries']): Arrays {
  return Object.fromEntries(entries.map(({ slot, view }) => [slot.name, view]))
}

export function weightFor({ name, shape }: Slot, weights: Arrays): Float32Array {
  if (weights[name]?.length === sizeOf(shape)) return weights[name]
  throw new Error(`The network needs ${name} with shape [${shape.join(', ')}].`)
}

/** Gives weights and statistics their starting values, and masks a new draw. */
export function draw(store: Store, random: Random): void {
  for (const { slot, view } of store.entries) {
    if (slot.role === 'mask') drawMask(view, slot.rate, random)
    else if ('constant' in slot.start) view.fill(slot.start.constant)
    else drawUniform(view, 1 / Math.sqrt(slot.start.fanIn), random)
  }
}

function drawUniform(values: Float32Array, limit: number, random: Random): void {
  for (let at = 0; at < values.length; at++) values[at] = limit * (2 * random.uniform() - 1)
}

function drawMask(mask: Float32Array, rate: number, random: Random): void {
  const kept = 1 - rate
  const scale = 1 / kept
  // Truncation instead of a branch, which the processor could not predict.
  for (let at = 0; at < mask.length; at++) mask[at] = ((random.uniform() + kept) | 0) * scale
}
