import { loadModel } from './engine/runtime.ts'
import type { RunNetwork } from './predict.ts'

/** Opens an ONNX file for the length of `work`. */
export async function withModel<Result>(
  onnx: Uint8Array,
  work: (run: RunNetwork) => Promise<Result>,
) {
  const { run, dispose } = await loadModel(onnx)
  return work(run).finally(dispose)
}
