import type { Fault } from './faults.ts'
import type { Reading, Unit, WaveformKind } from './sensors.ts'

/**
 * A `continuous` source streams samples or frames, from which measurements are cut. A `records`
 * source brings whole measurements.
 */
export const SOURCE_KINDS = {
  mcc: { title: 'MCC USB data acquisition', delivery: 'continuous' },
  sound: { title: 'Microphone or USB accelerometer', delivery: 'continuous' },
  camera: { title: 'USB thermal camera', delivery: 'continuous' },
  flir: { title: 'FLIR A-series network camera', delivery: 'continuous' },
  mqtt: { title: 'MQTT broker', delivery: 'records' },
  folder: { title: 'Watched folder', delivery: 'records' },
  replay: { title: 'Replay of stored measurements', delivery: 'records' },
  rig: { title: 'Simulated gearbox', delivery: 'continuous' },
} as const
export type SourceKind = keyof typeof SOURCE_KINDS

/** One input of a device, and the sensor that is wired to it. */
export interface Input {
  /** From 0, as printed on the device. */
  input: number
  sensor: string
  kind: WaveformKind
  unit: Unit
}

export const MCC_RANGES_VOLTS = [10, 5, 2, 1] as const

export interface MccChannel extends Input {
  /** The input spans this much on either side of zero. */
  rangeVolts: (typeof MCC_RANGES_VOLTS)[number]
  /** The sensor's sensitivity times the conditioner's gain. */
  millivoltsPerUnit: number
}

export interface MccSettings {
  kind: 'mcc'
  /** Null takes the only device that is attached. */
  serial: string | null
  /** What is wanted. Each block states the rate that the device really gives. */
  rateHz: number
  channels: MccChannel[]
}

export interface SoundChannel extends Input {
  /** What a sample of 1 stands for, in the unit. It is 1 where the unit is unknown. */
  fullScale: number
}

export interface SoundSettings {
  kind: 'sound'
  /** The browser's id and name for the device. */
  deviceId: string
  label: string
  rateHz: number
  channels: SoundChannel[]
}

export const CAMERA_MODELS = {
  lepton: 'PureThermal Lepton',
  p2: 'InfiRay P2 Pro or Topdon TC001',
} as const
export type CameraModel = keyof typeof CAMERA_MODELS

export interface CameraSettings {
  kind: 'camera'
  model: CameraModel
  /** The `id` that discovery gave. Null takes the only camera of this model. */
  device: string | null
  sensor: string
}

export interface FlirSettings {
  kind: 'flir'
  url: string
  username: string | null
  sensor: string
  intervalSeconds: number
}

export interface Broker {
  /** `mqtt://HOST:PORT`, or `mqtts://` for TLS. It never holds a password. */
  url: string
  username: string | null
  /** A PEM file with the certificate of the plant's own authority. */
  caFile: string | null
}

export const MQTT_FIELDS = [
  'id',
  'time',
  'rpm',
  'load',
  'channels',
  'sensor',
  'kind',
  'unit',
  'rateHz',
  'intervalSeconds',
  'scale',
  'samples',
  'value',
  'values',
  'peak',
] as const
export type MqttField = (typeof MQTT_FIELDS)[number]

export interface MqttSettings extends Broker {
  kind: 'mqtt'
  topic: string
  /** Where a gateway's messages keep each field, such as `data.x`, if not under its own name. */
  fields: Partial<Record<MqttField, string>>
  /** For what the messages leave out. */
  stated: { sensor?: string; kind?: WaveformKind; unit?: Unit; rateHz?: number; scale?: number }
}

export interface FolderSettings {
  kind: 'folder'
  path: string
  reading: Reading
  /** A file is complete once it has not changed for this long. */
  settleSeconds: number
}

export interface ReplaySettings {
  kind: 'replay'
  /** The asset whose measurements are played. */
  asset: string
  intervalSeconds: number
}

export const SENSOR_BREAKS = ['dead', 'clipping'] as const
export type SensorBreak = (typeof SENSOR_BREAKS)[number]

export interface RigControls {
  fault: Fault | null
  /** From 0, as new, to 1, failed. */
  severity: number
  running: boolean
  /** A fraction of rated torque. */
  load: number
  /** By the name of a vibration or sound sensor. */
  broken: Record<string, SensorBreak>
  unplugged: boolean
}

export interface RigSettings {
  kind: 'rig'
  /** Simulated seconds in a real one. Above 1, its times run ahead of the clock. */
  pace: number
  /** 0 leaves the camera out. */
  cameraHz: number
  controls: RigControls
}

/** Plain JSON, safe to store and show: a password always travels apart from it. */
export type SourceSettings =
  | MccSettings
  | SoundSettings
  | CameraSettings
  | FlirSettings
  | MqttSettings
  | FolderSettings
  | ReplaySettings
  | RigSettings

/** `needsUser`: waiting will not help, though the source keeps trying. */
export const GAP_CAUSES = {
  unplugged: { title: 'Not connected', needsUser: false },
  unreachable: { title: 'Cannot be reached', needsUser: false },
  busy: { title: 'In use elsewhere', needsUser: false },
  overrun: { title: 'Device overrun', needsUser: false },
  'slow-reader': { title: 'Laptop too busy', needsUser: false },
  stalled: { title: 'No data', needsUser: false },
  shutter: { title: 'Camera shutter', needsUser: false },
  sleep: { title: 'Sleep or clock change', needsUser: false },
  failed: { title: 'Device error', needsUser: false },
  'driver-missing': { title: 'Driver missing', needsUser: true },
  permission: { title: 'No permission', needsUser: true },
  settings: { title: 'Set-up refused', needsUser: true },
} as const
export type GapCause = keyof typeof GAP_CAUSES

export type FoundDevice =
  | {
      kind: 'mcc'
      name: string
      serial: string
      inputs: number
      rangesVolts: MccChannel['rangeVolts'][]
      /** For one input, and for all of them together. */
      highestRateHz: number
      highestTotalRateHz: number
    }
  | {
      kind: 'camera'
      name: string
      id: string
      model: CameraModel
      width: number
      height: number
      rateHz: number
    }

export interface Discovery {
  devices: FoundDevice[]
  /** Why devices of a kind could not be listed or used, such as a missing driver. */
  problems: { kind: FoundDevice['kind']; cause: GapCause; reason: string; remedy: string }[]
}
