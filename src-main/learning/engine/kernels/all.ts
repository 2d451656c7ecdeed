import { CONVOLUTION_KERNELS } from './convolution.ts'
import { ELEMENTWISE_KERNELS } from './elementwise.ts'
import type { Kernel } from './kernel.ts'
import { LAYOUT_KERNELS } from './layout.ts'
import { PRODUCT_KERNELS } from './product.ts'
import { REDUCTION_KERNELS } from './reduction.ts'

/** Keyed by TensorFlow.js's kernel names. */
export const KERNELS: Record<string, Kernel> = {
  ...ELEMENTWISE_KERNELS,
  ...REDUCTION_KERNELS,
  ...LAYOUT_KERNELS,
  ...PRODUCT_KERNELS,
  ...CONVOLUTION_KERNELS,
}
