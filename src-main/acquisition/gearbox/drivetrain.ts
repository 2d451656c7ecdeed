import { createRandom, type Random } from '../../signal/random.ts'
import { between, scatter } from './chance.ts'
import type { Impact } from './impacts.ts'
import { GEARBOX, RATE_HZ, STAGES } from './machine.ts'
import type { DrivetrainFault, Operation } from './state.ts'
import type { Family } from './tones.ts'

/** The velocity RMS that a shaft's fault of size 1 adds at the input bearing: well into zone D. */
const SEVERE_MM_PER_S = 8

/** Each knock of size 1 adds this RMS in m/s², when it comes once in each turn of the input shaft. */
const KNOCK_RMS = 2

/** Velocity RMS at orders of the input shaft, for unbalance, misalignment or looseness. */
export function faultOrderLevels({ kind, size, variant }: DrivetrainFault, rpm: number) {
  const shape = faultShape(kind, createRandom(variant))
  const norm = Math.hypot(...shape.map(([, level]) => level))
  // A heavy spot pulls with the square of the speed; a coupling's strain does not depend on it.
  const speedGain = (rpm / GEARBOX.rpm) ** (kind === 'unbalance' ? 3 : 1)
  const scale = (SEVERE_MM_PER_S * size * speedGain) / norm
  return shape.map(([order, level]) => ({ order, mmPerS: scale * level }))
}

/** The orders that a shaft's fault shows at, with their velocities beside each other. */
export function faultShape(
  kind: DrivetrainFault['kind'],
  random: Random,
): [order: number, level: number][] {
  const draw = (low: number, high: number) => between(random, low, high)
  const whole = (levels: number[]) => levels.map((level, at): [number, number] => [at + 1, level])
  // No mounting is quite linear, so a large swing has a little of its harmonics.
  if (kind === 'unbalance') return whole([1, draw(0, 0.2), draw(0, 0.06)])
  // A coupling's stiffness changes twice a turn. An angle adds 1×, and an offset 2×.
  if (kind === 'misalignment') return whole([1, draw(0.7, 2.5), draw(0.1, 0.7), draw(0, 0.15)])

  // A part that lifts and lands cuts the swing short on one side.
  const fall = draw(0.5, 1.3)
  const count = 6 + random.below(7)
  const halfShare = random.uniform() < 0.5 ? 0 : draw(0.15, 0.4)
  const levels = Array.from({ length: count }, (_, at) => scatter(random, 0.25) / (at + 1) ** fall)
  return whole(levels).flatMap(([order, level]) => [
    [order - 0.5, halfShare * level],
    [order, level],
  ])
}

/** Damage to one gear of the first stage, which modulates the mesh once in each of its turns. */
export function gearDamage({ size, variant }: DrivetrainFault) {
  const random = createRandom(variant)
  const gear = random.uniform() < 0.6 ? ('pinion' as const) : ('wheel' as const)
  // One broken tooth is brief, so it has many low sidebands. Uneven wear has a few high ones.
  const broken = random.uniform() < 0.5
  const [first, fall] = broken
    ? [between(random, 0.15, 0.25), between(random, 0.8, 0.92)]
    : [between(random, 0.4, 0.6), between(random, 0.45, 0.65)]
  // The teeth also run early and late, which makes the two sides unequal.
  const lean = between(random, 0.75, 1.3)
  const sidebands = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((step) =>
    [-1, 1].map((side) => ({
      step: side * step,
      share: Math.sqrt(size) * first * fall ** (step - 1) * lean ** side,
    })),
  )
  return { gear, broken, sidebands, meshRise: size * between(random, 0.5, 3) }
}

/** A broken tooth knocks once in each turn of its gear, and a loose part lands once a turn. */
export function faultKnocks(
  { drivetrain, rpm }: Operation,
  { shaft, length }: { shaft: Family; length: number },
  random: Random,
): Impact[] {
  const ratio = drivetrain && knockRatio(drivetrain)
  if (!ratio) return []
  const turn = RATE_HZ / shaft.hz
  const strength = KNOCK_RMS * drivetrain.size * (rpm / GEARBOX.rpm) * Math.sqrt(turn)
  const knocks: Impact[] = []
  for (let at = (turn / ratio) * random.uniform(); at < length; at += turn / ratio) {
    knocks.push({ at: Math.floor(at), strength: strength * scatter(random, 0.2) })
  }
  return knocks
}

/** Knocks in one turn of the input shaft. */
function knockRatio(fault: DrivetrainFault): number {
  if (fault.kind === 'looseness') return 1
  if (fault.kind !== 'gear-mesh') return 0
  const { gear, broken } = gearDamage(fault)
  return broken ? STAGES[0].pinion / STAGES[0][gear] : 0
}
