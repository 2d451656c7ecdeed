import { util, type MaxAttrs, type SoftmaxAttrs, type SumAttrs } from '@tensorflow/tfjs'
import type { Graph, Value } from '../graph.ts'
import { sizeOf, type Shape } from '../shape.ts'
import type { Kernel } from './kernel.ts'
import { product } from './product.ts'

type Reduce = (graph: Graph, x: Value, axes: number[], kept: Shape) => Value

function reduction(reduce: Reduce): Kernel<SumAttrs> {
  return (graph, { x }, { axis, keepDims }) => {
    const axes = util.parseAxisParam(axis, [...x.shape]).toSorted((a, b) => a - b)
    const kept = x.shape.map((length, at) => (axes.includes(at) ? 1 : length))
    const shape = keepDims ? kept : x.shape.filter((_, at) => !axes.includes(at))
    const isTrivial = sizeOf(kept) === sizeOf(x.shape)
    return graph.reshape(isTrivial ? x : reduce(graph, x, axes, kept), shape)
  }
}

function by(operator: string): Reduce {
  return (graph, x, axes, kept) => graph.apply(operator, [x, graph.integers(axes)], kept)
}

/** Down the columns of a matrix, a product with a constant row is several times faster. */
function adding(operator: string, weightFor: (terms: number) => number): Reduce {
  return (graph, x, axes, kept) => {
    const [first, last] = [axes[0], axes.at(-1)!]
    const columns = sizeOf(x.shape.slice(last + 1))
    if (columns === 1 || last - first >= axes.length) return by(operator)(graph, x, axes, kept)
    const terms = sizeOf(x.shape.slice(first, last + 1))
    const row = graph.floats(new Float32Array(terms).fill(weightFor(terms)), [1, terms])
    return product(graph, row, graph.reshape(x, [...x.shape.slice(0, first), terms, columns]))
  }
}

export const REDUCTION_KERNELS = {
  Sum: reduction(adding('ReduceSum', () => 1)),
  Mean: reduction(adding('ReduceMean', (terms) => 1 / terms)),
  Max: (graph, inputs, { reductionIndices, keepDims }: MaxAttrs) =>
    reduction(by('ReduceMax'))(graph, inputs, { axis: reductionIndices, keepDims }),
  Softmax: (graph, { logits }, { dim }: SoftmaxAttrs) =>
    graph.apply('Softmax', [logits], logits.shape, { axis: dim }),
} satisfies Record<string, Kernel>
