import { tensor } from '@tensorflow/tfjs'
import type { Network } from './network.ts'
import { createScope, inputShapes, type Slot } from './scope.ts'
import type { Arrays } from './session.ts'
import { sizeOf } from './shape.ts'
import { traceAnyBatch } from './tracer.ts'

/** The deployable ONNX file. `weights` holds every weight and statistic under its full name. */
export function exportNetwork(network: Network, weights: Arrays): Uint8Array {
  function tensorFor({ name, shape }: Slot) {
    if (weights[name]?.length !== sizeOf(shape)) {
      throw new Error(`The network needs ${name} with shape [${shape.join(', ')}].`)
    }
    return tensor(weights[name], shape)
  }
  const scope = createScope({ training: false, tensorFor })
  return traceAnyBatch(
    (batch) => inputShapes(network, batch),
    (inputs) => ({ logits: network.forward(inputs, scope).logits }),
  )
}
