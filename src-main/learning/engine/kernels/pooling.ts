import type { Kernel } from './kernel.ts'

export const POOLING_KERNELS = {} satisfies Record<string, Kernel>
