import { findBackend } from '@tensorflow/tfjs'
import { createRequire } from 'node:module'
import { UserError } from '../../user-error.ts'

const BACKEND = 'tensorflow'

/** Bundlers do not follow a `require` that is made at run time. */
const requireAtRunTime = createRequire(import.meta.url)

/** Registers tfjs-node's backend, and returns its name. */
export function loadTensorflow(): string {
  if (findBackend(BACKEND)) return BACKEND
  restoreRemovedNodeFunctions()
  // Silences libtensorflow's start-up notices.
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2'
  try {
    requireAtRunTime('@tensorflow/tfjs-node')
  } catch (cause) {
    const error = new UserError(
      'The TensorFlow engine is not enabled on this computer.',
      'Run "npm run enable:tensorflow" in the Millwright folder, or use the default engine.',
    )
    throw Object.assign(error, { cause })
  }
  return BACKEND
}

/** tfjs-node calls one function that Node has removed, and one that it warns about. */
function restoreRemovedNodeFunctions(): void {
  const util = requireAtRunTime('node:util')
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined
  util.isArray = Array.isArray
}
