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
import type { Network, Objective } from './network.ts'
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

/** The cross-entropy against the targets, plus any penalty. The answers are the logits. */
export function classification(network: Network): Objective {
  return {
    inputs: { ...network.inputs, [TARGETS_FEED]: [network.classes] },
    evaluate(inputs, scope) {
      const { logits, penalty } = network.forward(inputsOf(network, inputs), scope)
      const entropy = crossEntropy(inputs[TARGETS_FEED], logits)
      return { loss: penalty ? add(entropy, penalty) : entropy, answers: logits }
    },
  }
}

/** Gives `loss`, `answers`, and end to end in the order of `slots`, `gradients` and any `observed`. */
export function trainingStep(objective: Objective, slots: readonly Slot[]): Computation {
  const weights = slots.filter((slot) => slot.role === 'weight')
  const statistics = slots.filter((slot) => slot.role === 'statistic')

  return (feeds) => {
    let answers: Tensor
    const observations = new Map<string, Tensor>()
    const scope = createScope({
      training: true,
      tensorFor: (slot) => feeds[feedName(slot)],
      observe: (name, value) => observations.set(name, keep(value)),
    })

    function loss(): Tensor {
      const result = objective.evaluate(inputsOf(objective, feeds), scope)
      answers = keep(result.answers)
      return result.loss
    }

    const { value, grads } = valueAndGrads(loss)(weights.map((slot) => feeds[feedName(slot)]))
    const observed = statistics.map((slot) => observations.get(slot.name) ?? feeds[feedName(slot)])
    const outputs = {
      loss: value,
      answers: clone(answers!),
      gradients: endToEnd(grads),
      ...(observed.length > 0 && { observed: endToEnd(observed) }),
    }
    dispose([answers!, ...observations.values()])
    return outputs
  }
}

function inputsOf(
  { inputs }: Pick<Network, 'inputs'>,
  feeds: Record<string, Tensor>,
): Record<string, Tensor> {
  return mapValues(inputs, (_, name) => feeds[name])
}

function crossEntropy(targets: Tensor, logits: Tensor): Tensor {
  return div(sum(mul(targets, logSoftmax(logits))), -logits.shape[0])
}

function endToEnd(tensors: Tensor[]): Tensor {
  return concat(tensors.map((tensor) => reshape(tensor, [-1])))
}
