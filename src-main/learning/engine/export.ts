import type { Tensor } from '@tensorflow/tfjs'
import type { Network, Scope } from './network.ts'
import { decodeConstants } from './onnx-file.ts'
import { createScope, feedName, inputShapes, type Slot } from './scope.ts'
import type { Arrays } from './session.ts'
import { weightFor } from './store.ts'
import { namedConstant, traceAnyBatch } from './tracer.ts'

type Tensors = Record<string, Tensor>

/** The deployable ONNX file. `weights` holds every weight and statistic under its full name. */
export function exportNetwork(network: Network, weights: Arrays): Uint8Array {
  return exportStage(network.inputs, weights, (inputs, scope) => ({
    logits: network.forward(inputs, scope).logits,
  }))
}

/** As `exportNetwork`, for any outputs. `inputs` gives the shape of one sample of each. */
export function exportStage(
  inputs: Record<string, number[]>,
  weights: Arrays,
  forward: (inputs: Tensors, scope: Scope) => Tensors,
): Uint8Array {
  return traceAnyBatch(
    (batch) => inputShapes({ inputs }, batch),
    (tensors) => {
      const made: Tensors = {}
      const tensorFor = (slot: Slot) =>
        (made[feedName(slot)] ??= namedConstant(
          feedName(slot),
          slot.shape,
          weightFor(slot, weights),
        ))
      return forward(tensors, createScope({ training: false, tensorFor }))
    },
  )
}

/** The weights and statistics that a file was exported with, so that training can go on. */
export function importWeights(file: Uint8Array): Arrays {
  const weights: Arrays = {}
  for (const [name, bytes] of decodeConstants(file)) {
    const slotName = /^(?:weight|statistic):(.+)/.exec(name)?.[1]
    if (slotName) weights[slotName] = new Float32Array(new Uint8Array(bytes).buffer)
  }
  return weights
}
