import type { Box } from '../../vocabulary.ts'
import { paint, type Canvas } from './canvas.ts'
import type { Dice } from './dice.ts'
import { overheat } from './hot-spots.ts'
import { bar, disc, place, placePoint, type Shape } from './shapes.ts'
import { beam, cable, clamp, insulator, lattice } from './structures.ts'

/** Steelwork, insulators and lines, `contrast` kelvin warmer than the sky. Some joints are hot. */
export function switchyard(canvas: Canvas, dice: Dice, contrast: number): Box[] {
  const steel = () => contrast * (1 + 0.1 * dice.normal())
  const size = dice.size(3.5, 42)
  const structures = dice.several(0, size < 16 ? 9 : 3, () =>
    dice.pick([beam, lattice, lattice])(dice, steel(), contrast),
  )
  const lines = dice.several(0, 4, () =>
    cable(dice, dice.point(), dice.angle(), dice.size(0.4, 2), steel()),
  )
  paint(canvas, [...lines.flat(), ...structures.flat()])

  const joints = dice.several(1, size < 16 ? 7 : 2, () => {
    const pose = { ...dice.point(0.07), angle: dice.angle(), scale: size * dice.size(0.75, 1.3) }
    const breadth = pose.scale * dice.size(0.08, 0.3)
    for (const turn of [0, Math.PI].filter(() => dice.chance(0.75))) {
      paint(canvas, cable(dice, pose, pose.angle + turn + 0.3 * dice.normal(), breadth, steel()))
    }
    if (dice.chance(0.65)) {
      paint(canvas, place(insulator(dice, steel(), contrast), { ...pose, angle: dice.angle() }))
    }
    return place(clamp(dice, steel(), 0.15 * contrast), pose)
  })
  return someOverheated(canvas, dice, joints, contrast)
}

/** Like fuses or breakers side by side, with a terminal at each end. */
export function cabinet(canvas: Canvas, dice: Dice, contrast: number): Box[] {
  const warm = () => contrast * (1 + 0.06 * dice.normal())
  const pose = { ...dice.point(0.35), angle: dice.angle(), scale: dice.size(7, 38) }
  const [pitch, reach] = [dice.between(1.3, 3), dice.between(1, 2.6)]
  const body = { length: 2 * reach, breadth: dice.between(0.3, 1.1), curve: 0.3 * contrast }
  const bodyRise = contrast * dice.between(0.4, 1)
  const [terminal, seat] = [clamp(dice, 0, 0.4 * contrast), dice.between(0, 1.8)]
  paint(canvas, dice.several(0, 2, () => beam(dice, 0.4 * warm(), contrast)).flat())

  const terminals = dice.several(2, 5, (phase) => {
    const y = (phase - 1) * pitch
    const ends = [-reach, reach].map((x) => ({ x, y }))
    const fixed: Shape[] = [
      ...ends.map((end) => ({ ...disc(end, seat + 0.1, 0.6 * warm()), curve: 0.2 * contrast })),
      bar({ x: -12, y }, { x: 12, y }, 0.25, 0.7 * warm()),
      { ...body, x: 0, y, rise: bodyRise },
    ]
    paint(canvas, place(fixed, pose))
    return ends.map((end) =>
      place(terminal, { ...pose, ...placePoint(end, pose) }).map((shape) => ({
        ...shape,
        rise: shape.rise + warm(),
      })),
    )
  })
  return someOverheated(canvas, dice, dice.shuffle(terminals.flat()), contrast)
}

function someOverheated(canvas: Canvas, dice: Dice, joints: Shape[][], contrast: number): Box[] {
  const count = dice.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 3])
  const excess = contrast * dice.size(0.35, 2.5)
  for (const joint of joints.slice(count)) {
    // A sound joint may be a little warm too.
    const warmth = count > 0 ? excess * dice.between(0, 0.25) : 0
    paint(
      canvas,
      joint.map((shape) => ({ ...shape, rise: shape.rise + warmth })),
    )
  }
  return joints
    .slice(0, count)
    .map((joint) => overheat(canvas, dice, joint, excess * dice.size(0.75, 1.3)))
}
