import {
  concat,
  div,
  add,
  keep,
  logSoftmax,
  mul,
  reshape,
  sum,
  valueAndGrads,
  clone,
  dispose,
  type Tensor,
} from '@tensorflow/tfjs'
import type { Network } from './network.ts'
import { mapValues } from './records.ts'
import { createScope, feedName, type Slot } from './scope.ts'
import type { Computation } from './tracer.ts'

/** The targets' name among a training step's inputs. */
export const TARGETS_FEED = 'batch:targets'

/** Gives `logits`. */
export function inference(network: Network): Computation {
  return (feeds) => {
    const scope = createScope({ training: false, tensorFor: (slot) => feeds[feedName(slot)] })
    return { logits: network.forward(inputsOf(network, feeds), scope).logits }
  }
}

/** Gives `loss`, `logits`, and end to end in the order of `slots`, `gradients` and any `observed`. */
export function trainingStep(network: Network, slots: readonly Slot[]): Computation {
  const weights = slots.filter((slot) => slot.role === 'weight')
  const statistics = slots.filter((slot) => slot.role === 'statistic')

  return (feeds) => {
    let logits: Tensor
    const observations = new Map<string, Tensor>()
    const scope = createScope({
      training: true,
      tensorFor: (slot) => feeds[feedName(slot)],
      observe: (name, value) => observations.set(name, keep(value)),
    })

    function loss(): Tensor {
      const result = network.forward(inputsOf(network, feeds), scope)
      logits = keep(result.logits)
      const entropy = crossEntropy(feeds[TARGETS_FEED], logits)
      return result.penalty ? add(entropy, result.penalty) : entropy
    }

    const { value, grads } = valueAndGrads(loss)(weights.map((slot) => feeds[feedName(slot)]))
    const observed = statistics.map((slot) => observations.get(slot.name) ?? feeds[feedName(slot)])
    const outputs = {
      loss: value,
      logits: clone(logits!),
      gradients: endToEnd(grads),
      ...(observed.length > 0 && { observed: endToEnd(observed) }),
    }
    dispose([logits!, ...observations.values()])
    return outputs
  }
}

function inputsOf(network: Network, feeds: Record<string, Tensor>): Record<string, Tensor> {
  return mapValues(network.inputs, (_, name) => feeds[name])
}

function crossEntropy(targets: Tensor, logits: Tensor): Tensor {
  return div(sum(mul(targets, logSoftmax(logits))), -logits.shape[0])
}

function endToEnd(tensors: Tensor[]): Tensor {
  return concat(tensors.map((tensor) => reshape(tensor, [-1])))
}
