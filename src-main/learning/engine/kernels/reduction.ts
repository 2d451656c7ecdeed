import { util, type SoftmaxAttrs, type SumAttrs } from '@tensorflow/tfjs'
import { sizeOf } from '../shape.ts'
import type { Kernel } from './kernel.ts'

function reduction(operator: string): Kernel<SumAttrs> {
  return (graph, { x }, { axis, keepDims }) => {
    const axes = util.parseAxisParam(axis, [...x.shape])
    const kept = x.shape.map((length, at) => (axes.includes(at) ? 1 : length))
    const shape = keepDims ? kept : x.shape.filter((_, at) => !axes.includes(at))
    if (sizeOf(kept) === sizeOf(x.shape)) return graph.reshape(x, shape)
    return graph.reshape(graph.apply(operator, [x, graph.integers(axes)], kept), shape)
  }
}

export const REDUCTION_KERNELS = {
  Sum: reduction('ReduceSum'),
  Mean: reduction('ReduceMean'),
  Max: reduction('ReduceMax'),
  Softmax: (graph, { logits }, { dim }: SoftmaxAttrs) =>
    graph.apply('Softmax', [logits], logits.shape, { axis: dim }),
} satisfies Record<string, Kernel>
