import type { Random } from '../../signal/random.ts'
import type { Capture } from '../../vocabulary.ts'
import { createCamera } from './camera.ts'
import { between } from './chance.ts'
import { GEARBOX } from './machine.ts'
import { createPath } from './paths.ts'
import type { RigState } from './state.ts'
import { renderWaveforms } from './waveforms.ts'

export interface Rig {
  /** What the sensors record of a machine in this state. Each call has fresh noise. */
  measure(state: RigState, time: number): Capture
}

/** One specimen of the gearbox with its sensors. It keeps no state of wear or heat. */
export function createRig(random: Random): Rig {
  const stiffness = between(random, 0.85, 1.15)
  const paths = GEARBOX.sensors
    .filter((sensor) => sensor.kind !== 'thermal')
    .map((sensor) => createPath(sensor, stiffness, random))
  const cameras = GEARBOX.sensors
    .filter((sensor) => sensor.kind === 'thermal')
    .map((sensor) => createCamera(sensor.name, random))
  return {
    measure: (state, time) => ({
      time,
      // To the resolution of a tachometer and of a torque gauge.
      rpm: Math.round(10 * state.rpm) / 10,
      load: Math.round(1000 * state.load) / 1000,
      waveforms: renderWaveforms(paths, state, random),
      frames: cameras.map((takePicture) => takePicture(state)),
    }),
  }
}
