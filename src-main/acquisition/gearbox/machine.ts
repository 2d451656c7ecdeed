import {
  BEARINGS,
  type FaultOrders,
  type MachineClass,
  type SensorKind,
  type Unit,
} from '../../vocabulary.ts'

export const RATE_HZ = 20_480
export const RECORD_SAMPLES = RATE_HZ

/** A four-pole induction motor on 50 Hz mains. It slips from this speed in step with its load. */
export const MAINS_HZ = 50
const SYNCHRONOUS_RPM = 1500

/** Tooth counts, from the input on. A stage's wheel shares its shaft with the next pinion. */
export const STAGES = [
  { pinion: 23, wheel: 67 },
  { pinion: 19, wheel: 61 },
  { pinion: 21, wheel: 59 },
] as const

/** A motor, a three-stage helical reducer and a powder brake, as an asset would describe them. */
export const GEARBOX = {
  /** The input shaft's speed at rated load. */
  rpm: 1450,
  machineClass: 'small',
  /** Of the input bearing, which is the part that wears out. */
  orders: BEARINGS['6205'],
  sensors: [
    { name: 'input-horizontal', kind: 'vibration', unit: 'm/s²' },
    { name: 'input-vertical', kind: 'vibration', unit: 'm/s²' },
    { name: 'output-horizontal', kind: 'vibration', unit: 'm/s²' },
    { name: 'output-vertical', kind: 'vibration', unit: 'm/s²' },
    { name: 'input-sound', kind: 'sound', unit: 'Pa' },
    { name: 'output-sound', kind: 'sound', unit: 'Pa' },
    { name: 'thermal', kind: 'thermal', unit: '°C' },
  ],
} as const satisfies {
  rpm: number
  machineClass: MachineClass
  orders: FaultOrders
  sensors: readonly { name: string; kind: SensorKind; unit: Unit }[]
}

export function rpmAt(load: number): number {
  return SYNCHRONOUS_RPM - (SYNCHRONOUS_RPM - GEARBOX.rpm) * load
}
