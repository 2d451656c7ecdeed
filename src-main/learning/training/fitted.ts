import type { Encoding } from '../model-card.ts'
import type { SensorQuality, SpacePoint } from './outcome.ts'

/** A network with its weights, and how to feed it. */
export interface Fitted {
  encoding: Encoding
  onnx: Uint8Array
  /** For `joint`: all that training needs to go on from here. */
  weights?: Float32Array
  ranking?: SensorQuality[]
  space?: SpacePoint[]
}
