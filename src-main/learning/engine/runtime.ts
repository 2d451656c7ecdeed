import { UserError } from '../../user-error.ts'
import { logitsInChunks } from './chunks.ts'
import { mapValues } from './records.ts'
import { openSession, type Arrays } from './session.ts'

export interface LoadedModel {
  /** The logits, [count, classes], of any number of samples. */
  run(inputs: Arrays, count: number): Promise<Float32Array>
  dispose(): void
}

/** Opens a saved model. Nothing here may import TensorFlow.js, which is slow to load. */
export async function loadModel(bytes: Uint8Array): Promise<LoadedModel> {
  const session = await openSession(bytes).catch(() => null)
  if (session?.outputShapes.logits?.length !== 2) {
    session?.dispose()
    throw new UserError(
      'The model file is damaged, or is not a Millwright model.',
      'Train the asset again, or restore an earlier model.',
    )
  }
  const signature = {
    inputs: mapValues(session.inputShapes, (shape) => shape.slice(1)),
    classes: session.outputShapes.logits[1],
  }
  return {
    run: (inputs, count) => logitsInChunks([session], signature, inputs, count),
    dispose: session.dispose,
  }
}
