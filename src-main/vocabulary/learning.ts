export const TARGETS = ['level', 'condition'] as const
export type Target = (typeof TARGETS)[number]

export const METHODS = ['joint', 'spectral'] as const
export type Method = (typeof METHODS)[number]

export const OPTIMIZERS = ['adam', 'sgd', 'adadelta'] as const
export type Optimizer = (typeof OPTIMIZERS)[number]

export const ENGINES = ['onnx', 'tensorflow'] as const
export type Engine = (typeof ENGINES)[number]

export const CLUSTER_METHODS = ['baseline', 'plain'] as const
export type ClusterMethod = (typeof CLUSTER_METHODS)[number]
