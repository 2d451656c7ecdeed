export const TARGETS = ['level', 'condition'] as const
export type Target = (typeof TARGETS)[number]

export const METHODS = ['joint', 'mvda', 'spectral'] as const
export type Method = (typeof METHODS)[number]

export const OPTIMIZERS = ['adam', 'sgd', 'adadelta'] as const
export type Optimizer = (typeof OPTIMIZERS)[number]

export const ENGINES = ['onnx', 'tensorflow'] as const
export type Engine = (typeof ENGINES)[number]

export const CLUSTER_METHODS = ['baseline', 'plain'] as const
export type ClusterMethod = (typeof CLUSTER_METHODS)[number]

interface MethodChoice {
  target: Target
  method?: Method
  preset?: 'published'
  /** Whether a camera is among the sensors. */
  frames?: boolean
}

/** Unless a method is named, levels are `joint`'s work and conditions `mvda`'s, or `joint`'s with frames. */
export const methodOf = ({ method, target, frames }: MethodChoice): Method =>
  method ?? (target === 'level' || frames ? 'joint' : 'mvda')

/** Whether a signal-to-noise ratio can be chosen. */
export const takesNoise = (choice: MethodChoice) =>
  methodOf(choice) === 'mvda' && (choice.target === 'condition' || choice.preset !== undefined)
