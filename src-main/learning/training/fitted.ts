import type { Encoding } from '../model-card.ts'
import type { SensorQuality, SpacePoint } from './outcome.ts'

/** A network with its weights, and how to feed it. */
export interface Fitted {
  encoding: Encoding
  onnx: Uint8Array
  ranking?: SensorQuality[]
  space?: SpacePoint[]
}
