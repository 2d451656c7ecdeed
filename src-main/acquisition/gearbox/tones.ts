import type { Random } from '../../signal/random.ts'
import { scatter } from './chance.ts'
import { faultOrderLevels, gearDamage } from './drivetrain.ts'
import { MAINS_HZ, STAGES } from './machine.ts'
import type { Operation } from './state.ts'

/** Where a tone is made. A sensor hears each source through a different gain. */
export type Source = 'rotor' | 'fastMesh' | 'slowMesh' | 'magnet' | 'fan' | 'neighbour'

export interface Tone {
  source: Source
  /** A whole multiple of its family's frequency. */
  order: number
  /** Peak, in m/s² of the housing; for the airborne sources, the equivalent of that. */
  amplitude: number
}

/** Tones that repeat with one turn of a shaft or one cycle of the mains. */
export interface Family {
  hz: number
  /** How many turns it has made when the record starts. */
  turns: number
  tones: Tone[]
}

/** Velocity RMS at the first shaft orders: residual unbalance, the coupling, and a worn bearing. */
const ROTOR_MM_PER_S = [0.5, 0.16, 0.05, 0.02, 0.01]
const CLEARANCE_MM_PER_S = [4.2, 3, 2, 1.2, 0.7]

/** Each stage's mesh harmonics at rated load, in m/s² peak. Helical teeth keep them few. */
const MESH_AMPLITUDES = [
  [0.7, 0.42, 0.2],
  [0.13, 0.1, 0.06],
  [0.03, 0.03, 0.02],
]

/** A gear's run-out modulates its mesh once a turn. Clearance lets the input pinion orbit too. */
const RUN_OUT_SIDEBAND = 0.05
const CLEARANCE_SIDEBAND = 0.25

const FAN_BLADES = 13
const NEIGHBOUR_HZ = 49.3

/** Every steady tone that the machine and the plant make. */
export function toneFamilies(operation: Operation, random: Random): Family[] {
  const neighbour = {
    hz: NEIGHBOUR_HZ * scatter(random, 0.002),
    turns: random.uniform(),
    tones: [4, 8, 12].map((order) => tone('neighbour', order, operation.plantNoise / order)),
  }
  if (operation.rpm === 0) return [neighbour]

  const hum = { hz: 2 * MAINS_HZ, turns: random.uniform(), tones: [tone('magnet', 1, 0.08)] }
  const shafts = shaftFamilies(operation, random)
  return [...shafts, hum, neighbour, ...faultFamilies(operation, shafts)]
}

/** One family for each shaft that carries a pinion, the input shaft first. */
function shaftFamilies(operation: Operation, random: Random): Family[] {
  // Enough turns for the slow shafts to start at any angle.
  const inputTurns = 1000 * random.uniform()
  const meshGains = STAGES.map(
    () => operation.roughness * (0.3 + 0.7 * operation.load) * scatter(random, 0.03),
  )
  return STAGES.map((_, shaft) => {
    const ratio = STAGES.slice(0, shaft).reduce((all, gear) => (all * gear.pinion) / gear.wheel, 1)
    const own =
      shaft === 0
        ? inputShaftTones(operation, random)
        : sidebands(shaft - 1, 'wheel', RUN_OUT_SIDEBAND * meshGains[shaft - 1])
    const orbit = shaft === 0 ? CLEARANCE_SIDEBAND * operation.damage.clearance : 0
    return {
      hz: (ratio * operation.rpm) / 60,
      turns: ratio * inputTurns,
      tones: [
        ...own,
        ...meshTones(shaft, 'pinion', meshGains[shaft]),
        ...sidebands(shaft, 'pinion', (RUN_OUT_SIDEBAND + orbit) * meshGains[shaft]),
      ],
    }
  })
}

function inputShaftTones({ rpm, damage }: Operation, random: Random): Tone[] {
  const rotor = ROTOR_MM_PER_S.map((whenNew, index) => {
    const mmPerS = Math.hypot(whenNew, CLEARANCE_MM_PER_S[index] * damage.clearance)
    const amplitude = peakAcceleration(mmPerS, index + 1, rpm)
    return tone('rotor', index + 1, amplitude * scatter(random, 0.03))
  })
  return [...rotor, tone('fan', FAN_BLADES, 0.3 * scatter(random, 0.1))]
}

/** In m/s², of a tone with this RMS velocity. */
function peakAcceleration(mmPerS: number, order: number, rpm: number): number {
  const radiansPerSecond = (2 * Math.PI * order * rpm) / 60
  return (Math.SQRT2 * mmPerS * radiansPerSecond) / 1000
}

/** What a fault outside the bearing adds. A rattle repeats only every second turn. */
function faultFamilies({ drivetrain, rpm, load }: Operation, shafts: Family[]): Family[] {
  if (!drivetrain) return []
  if (drivetrain.kind !== 'gear-mesh') {
    const tones = faultOrderLevels(drivetrain, rpm).map(({ order, mmPerS }) =>
      tone('rotor', 2 * order, peakAcceleration(mmPerS, order, rpm)),
    )
    return [{ hz: shafts[0].hz / 2, turns: shafts[0].turns / 2, tones }]
  }
  const { gear, meshRise, sidebands } = gearDamage(drivetrain)
  const tones = meshTones(0, gear, 0.3 + 0.7 * load).flatMap((mesh) => [
    { ...mesh, amplitude: meshRise * mesh.amplitude },
    ...sidebands.map(({ step, share }) =>
      tone(mesh.source, mesh.order + step, (1 + meshRise) * share * mesh.amplitude),
    ),
  ])
  return [{ ...shafts[gear === 'pinion' ? 0 : 1], tones }]
}

/** A stage's mesh harmonics, in orders of the shaft that carries `gear`. */
function meshTones(stage: number, gear: 'pinion' | 'wheel', gain: number): Tone[] {
  return MESH_AMPLITUDES[stage].map((amplitude, index) =>
    tone(
      stage === 0 ? 'fastMesh' : 'slowMesh',
      (index + 1) * STAGES[stage][gear],
      gain * amplitude,
    ),
  )
}

function sidebands(stage: number, gear: 'pinion' | 'wheel', gain: number): Tone[] {
  return meshTones(stage, gear, gain)
    .slice(0, 2)
    .flatMap((mesh) => [-1, 1].map((side) => ({ ...mesh, order: mesh.order + side })))
}

function tone(source: Source, order: number, amplitude: number): Tone {
  return { source, order, amplitude }
}
