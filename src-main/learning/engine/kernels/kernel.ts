import type { Graph, Value } from '../graph.ts'

/**
 * Records one TensorFlow.js kernel as ONNX operations. Inputs and attributes have the names that
 * TensorFlow.js gives them; a list of inputs arrives under the keys 0, 1, ….
 */
export type Kernel<Attributes = never> = (
  graph: Graph,
  inputs: Record<string, Value>,
  attributes: Attributes,
) => Value | Value[]
