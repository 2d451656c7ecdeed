import { MACHINE_CLASSES, type MachineClass, type Zone } from '../vocabulary.ts'

const ZONES = ['A', 'B', 'C', 'D'] as const

/** The zone of a velocity RMS in mm/s. A value on a boundary takes the lower zone. */
export function isoZone(velocityRms: number, machineClass: MachineClass): Zone {
  // Every comparison with NaN is false, which would read as zone A.
  if (Number.isNaN(velocityRms)) throw new RangeError('A velocity that is NaN has no zone.')
  return ZONES[MACHINE_CLASSES[machineClass].limits.filter((limit) => velocityRms > limit).length]
}
