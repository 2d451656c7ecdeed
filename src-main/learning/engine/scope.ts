import type { Tensor } from '@tensorflow/tfjs'
import type { Network, Objective, Scope, Start } from './network.ts'
import { mapValues } from './records.ts'
import { sameShape } from './shape.ts'
import { placeholder, tracing } from './tracer.ts'

/** Something that a network asks its scope for. */
export type Slot = { name: string; shape: number[] } & (
  { role: 'weight' | 'statistic'; start: Start } | { role: 'mask'; rate: number }
)

interface Supply {
  training: boolean
  tensorFor(slot: Slot): Tensor
  observe?(name: string, value: Tensor): void
}

export function createScope(supply: Supply, prefix = ''): Scope {
  const { training, tensorFor, observe } = supply
  return {
    training,
    within: (name) => createScope(supply, `${prefix}${name}/`),
    weight: (name, shape, start = { constant: 0 }) =>
      tensorFor({ role: 'weight', name: prefix + name, shape, start }),
    statistic: (name, shape, constant) =>
      tensorFor({ role: 'statistic', name: prefix + name, shape, start: { constant } }),
    observe: (name, value) => observe?.(prefix + name, value),
    dropoutMask: (name, shape, rate) =>
      tensorFor({ role: 'mask', name: prefix + name, shape, rate }),
  }
}

/** A slot's name among a program's inputs, where it cannot clash with the network's own. */
export const feedName = ({ role, name }: Slot) => `${role}:${name}`

export function feedShapes(slots: readonly Slot[]): Record<string, number[]> {
  return Object.fromEntries(slots.map((slot) => [feedName(slot), slot.shape]))
}

export function inputShapes(
  network: Pick<Network, 'inputs'>,
  batch: number,
): Record<string, number[]> {
  return mapValues(network.inputs, (shape) => [batch, ...shape])
}

/** What a network asks for in training, in the order that it asks. */
export function findSlots(network: Network | Objective, batchSize: number): Slot[] {
  const slots = new Map<string, Slot>()

  function tensorFor(slot: Slot): Tensor {
    const name = feedName(slot)
    if (!sameShape(slots.get(name)?.shape ?? slot.shape, slot.shape)) {
      throw new Error(`The network asks for ${slot.name} in two shapes.`)
    }
    slots.set(name, slot)
    return placeholder(name, slot.shape)
  }

  tracing(() => {
    const shapes = inputShapes(network, batchSize)
    const inputs = mapValues(shapes, (shape, name) => placeholder(name, shape))
    const scope = createScope({ training: true, tensorFor })
    if ('forward' in network) network.forward(inputs, scope)
    else network.evaluate(inputs, scope)
  })
  return [...slots.values()]
}
