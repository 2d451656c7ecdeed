import type { Target, Unit } from '../vocabulary.ts'
import type { Exception } from './exceptions.ts'
import type { Familiar } from './familiarity.ts'
import type { FrameSettings } from './features/frame-features.ts'
import type { JointLayout } from './features/joint-inputs.ts'
import type { CnnView } from './features/published-inputs.ts'
import type { Scaler } from './features/scaler.ts'
import type { FeatureSettings } from './features/window-features.ts'
import type { MvdaLayout } from './mvda/views.ts'
import type { Vibration } from './running.ts'

export interface WaveformSensor {
  name: string
  kind: 'vibration' | 'sound'
  unit: Unit
  settings: FeatureSettings
}

export interface Camera {
  name: string
  kind: 'thermal'
  unit: Unit
  settings: FrameSettings
}

export type ModelSensor = WaveformSensor | Camera

export const isCamera = (sensor: ModelSensor): sensor is Camera => sensor.kind === 'thermal'

export const hasWaveforms = (sensor: ModelSensor): sensor is WaveformSensor => !isCamera(sensor)

/** How rows of features become a network's inputs. */
export type Encoding =
  | { method: 'spectral'; scalers: Scaler[] }
  | ({ method: 'joint' } & Omit<JointLayout, 'kinds'>)
  | ({ method: 'mvda' } & MvdaLayout)
  | { method: 'mvda'; cnns: CnnView[] }

/** What logits are divided by, so that the confidence means what it says. */
export interface Calibration {
  complete: number
  /** For when a sensor is absent. */
  partial: number
}

/** Everything besides the ONNX file that is needed to use a model. */
export interface ModelCard {
  featureVersion: number
  target: Target
  /** Levels or condition names, in the order of the logits. */
  classes: (number | string)[]
  sensors: ModelSensor[]
  encoding: Encoding
  calibration: Calibration
  /** For each sensor, what training saw. */
  familiar: Familiar[]
  /** The engineer's labels that the ONNX file alone gets wrong. */
  exceptions?: Exception[]
  /** The quietest that the running machine has been; a tenth of this is a stop. */
  running: Vibration
}
