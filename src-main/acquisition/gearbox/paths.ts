import type { Random } from '../../signal/random.ts'
import { UNITS } from '../../vocabulary.ts'
import { between } from './chance.ts'
import { RATE_HZ, type GEARBOX } from './machine.ts'
import { resonator, type Mode, type Resonator } from './resonance.ts'
import type { Source } from './tones.ts'

export type WaveformSensor = Exclude<(typeof GEARBOX.sensors)[number], { kind: 'thermal' }>

/** How strongly each source reaches a sensor. `damage` is the input bearing's; absent means 0. */
type Gains = Partial<Record<Source, number>> & { damage: number; rolling: number }

const GAINS: Record<WaveformSensor['name'], Gains> = {
  'input-horizontal': { rotor: 1, fastMesh: 1, slowMesh: 0.8, magnet: 1, damage: 1, rolling: 1 },
  // The feet make the housing stiffer upward, so the shaft moves it less.
  'input-vertical': {
    rotor: 0.6,
    fastMesh: 1,
    slowMesh: 1,
    magnet: 0.7,
    damage: 0.9,
    rolling: 0.9,
  },
  'output-horizontal': { rotor: 0.45, fastMesh: 0.5, slowMesh: 2, damage: 0.25, rolling: 0.55 },
  'output-vertical': { rotor: 0.3, fastMesh: 0.45, slowMesh: 1.7, damage: 0.2, rolling: 0.5 },
  // A housing is too small to radiate the shaft's long waves well.
  'input-sound': {
    rotor: 0.1,
    fastMesh: 1,
    slowMesh: 0.8,
    damage: 0.55,
    rolling: 0.6,
    fan: 1,
    neighbour: 0.8,
  },
  'output-sound': {
    rotor: 0.05,
    fastMesh: 0.7,
    slowMesh: 1.6,
    damage: 0.25,
    rolling: 0.5,
    fan: 0.4,
    neighbour: 1.2,
  },
}

interface Medium {
  /** From m/s² of the housing to the sensor's unit. */
  scale: number
  /** The most that the sensor can report. */
  range: number
  /** In the sensor's unit: its own white noise, and the plant's low rumble. */
  floorRms: number
  plantRms: number
  /** From the input bearing to the sensor. */
  delaySamples: number
  /** Four of them, which ring in two pairs. */
  modes: Mode[]
}

const MEDIA: Record<WaveformSensor['kind'], Medium> = {
  // The mounting, then the housing's wall and the bearing's ring.
  vibration: {
    scale: 1,
    range: 25 * UNITS.g.toSi,
    floorRms: 0.012,
    plantRms: 0,
    delaySamples: 0,
    modes: [
      { hz: 320, damping: 0.3, share: 0.05 },
      { hz: 1900, damping: 0.05, share: 0.2 },
      { hz: 3300, damping: 0.035, share: 0.5 },
      { hz: 5600, damping: 0.03, share: 0.25 },
    ],
  },
  // The panels that radiate, half a metre away. The room draws their ringing out.
  sound: {
    scale: 0.12,
    range: 100,
    floorRms: 0.002,
    plantRms: 0.06,
    delaySamples: 30,
    modes: [
      { hz: 850, damping: 0.06, share: 0.25 },
      { hz: 1500, damping: 0.03, share: 0.3 },
      { hz: 2700, damping: 0.015, share: 0.3 },
      { hz: 4600, damping: 0.012, share: 0.15 },
    ],
  },
}

/** A path's gain at a tone rises and falls with frequency by up to this, in nepers. */
const RIPPLE = 0.15

/** The way from the machine's sources to one sensor. No two are alike. */
export interface Path extends Omit<Medium, 'modes'> {
  sensor: WaveformSensor
  gains: Gains
  resonatorPairs: Resonator[][]
  /** What the structure does to a steady tone. The phase is in radians. */
  response(hz: number): { gain: number; phase: number }
}

/** `stiffness` moves every resonance of one housing together. */
export function createPath(sensor: WaveformSensor, stiffness: number, random: Random): Path {
  const { modes, ...medium } = MEDIA[sensor.kind]
  const resonators = modes.map((mode) =>
    resonator({ ...mode, hz: mode.hz * stiffness * between(random, 0.93, 1.07) }, RATE_HZ),
  )
  const ripplePhase = between(random, 0, 2 * Math.PI)
  const lagSeconds = between(random, 0.0005, 0.002)
  // A turning force reaches the vertical a quarter of a turn after the horizontal.
  const quadrature = sensor.name.endsWith('vertical') ? Math.PI / 2 : 0
  return {
    ...medium,
    sensor,
    gains: GAINS[sensor.name],
    resonatorPairs: [resonators.slice(0, 2), resonators.slice(2)],
    response: (hz) => ({
      gain: Math.exp(RIPPLE * Math.sin(5 * Math.log(hz) + ripplePhase)),
      phase: -quadrature - 2 * Math.PI * hz * lagSeconds,
    }),
  }
}
