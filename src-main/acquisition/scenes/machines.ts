import type { Box } from '../../vocabulary.ts'
import { glow, paint, type Canvas } from './canvas.ts'
import type { Dice } from './dice.ts'
import { overheat } from './hot-spots.ts'
import { bar, boundsOf, disc, place, placePoint, type Shape } from './shapes.ts'
import { beam, cable } from './structures.ts'

/** Each is drawn about one unit high, around its shaft, which runs along x. */
type Part = (dice: Dice, rise: number) => Shape[]

const block = (x: number, y: number, length: number, breadth: number, rise: number): Shape => ({
  ...{ x, y, length, breadth, rise },
  roundness: 0.15,
})

const motor: Part = (dice, rise) => {
  const length = dice.between(0.7, 1.6)
  const cooler = () => rise * dice.between(0.3, 0.9)
  const cover = dice.between(0.15, 0.5)
  const fins = { count: 4 + dice.below(9), depth: rise * dice.between(0, 0.3), lengthwise: true }
  const shading = { slope: rise * dice.between(-0.15, 0.15), curve: rise * dice.between(0, 0.25) }
  const fittings = [
    block(dice.between(-0.2, 0.2), -0.55, dice.between(0.25, 0.5), 0.3, cooler()),
    block(length / 2 + 0.12, 0, 0.3, 0.85, cooler()),
    block(length / 2 + 0.25, 0, 0.1, dice.between(1, 1.35), cooler()),
    block(0, 0.56, 0.8 * length, 0.2, cooler()),
  ]
  return [
    ...fittings.filter(() => dice.chance(0.6)),
    { ...block(-length / 2, 0, 2 * cover, 0.92, 0.7 * cooler()), roundness: dice.uniform() },
    { ...block(0, 0, length, 1, rise), ...shading, fins, roundness: dice.between(0, 0.4) },
  ]
}

const gearbox: Part = (dice, rise) => {
  const [length, height] = [dice.between(0.9, 1.6), dice.between(1, 1.6)]
  const caps = dice.several(0, 4, () => {
    const centre = { x: length * dice.between(-0.33, 0.33), y: height * dice.between(-0.3, 0.3) }
    return disc(centre, dice.between(0.2, 0.42), rise * dice.between(0.85, 1.15))
  })
  return [
    block(0, height / 2, length * 1.12, 0.14, rise * dice.between(0.5, 0.9)),
    block(0, -height / 2, 0.2, dice.between(0.05, 0.3), rise * 0.6),
    { ...block(0, 0, length, height, rise), roundness: dice.size(0.02, 0.7), curve: 0.1 * rise },
    ...caps,
  ]
}

const pump: Part = (dice, rise) => [
  block(dice.between(-0.3, 0.3), -0.5, 0.32, 0.6, rise * dice.between(0.6, 1)),
  block(0, 0.5, 0.7, 0.25, rise * 0.6),
  { ...block(0, 0, dice.between(0.6, 1.15), 1.1, rise), roundness: 1, curve: 0.2 * rise },
  disc({ x: 0, y: 0 }, dice.between(0.2, 0.5), rise * dice.between(0.7, 1.15)),
]

const bearingBlock: Part = (dice, rise) => [
  block(0, 0.3, dice.between(0.6, 1), 0.16, rise * 0.7),
  { ...block(0, 0, dice.between(0.35, 0.6), 0.6, rise), roundness: dice.between(0.4, 1) },
  disc({ x: 0, y: 0 }, 0.25, rise * dice.between(0.6, 1.15)),
]

/** A brake, pulley or coupling. */
const drum: Part = (dice, rise) => {
  const fins = { count: 2 + dice.below(5), depth: rise * dice.between(0, 0.25), lengthwise: false }
  const shape = block(0, 0, dice.between(0.3, 0.75), dice.between(0.5, 1.2), rise)
  return [{ ...shape, fins, curve: rise * dice.between(0, 0.3) }]
}

const PARTS = [motor, motor, gearbox, gearbox, pump, bearingBlock, drum, drum]

/** Machines on one shaft, about `contrast` kelvin warmer than the room. Some have a hot spot. */
export function driveTrain(canvas: Canvas, dice: Dice, contrast: number): Box[] {
  const clutter = dice.several(0, 4, () => {
    const rise = contrast * dice.between(-0.1, 0.5)
    if (dice.chance(0.5)) return beam(dice, rise, rise)
    return cable(dice, dice.point(), dice.angle(), dice.size(1, 4), rise)
  })
  paint(canvas, clutter.flat())

  let length = 0
  const parts = dice.several(1, 4, (index) => {
    const part = index === 0 && dice.chance(0.5) ? motor : dice.pick(PARTS)
    const shapes = part(dice, contrast * dice.size(0.55, 1.6))
    const { x, width } = boundsOf(shapes)
    const start = length + (index > 0 ? dice.between(0.1, 0.7) : 0)
    length = start + width
    return place(shapes, { x: start - x, y: dice.between(-0.15, 0.15), angle: 0, scale: 1 })
  })
  const angle = dice.chance(0.8) ? 0.06 * dice.normal() : dice.angle()
  const scale = Math.min(dice.between(45, 90), dice.between(110, 210) / length)
  const middle = { ...dice.point(0.38), angle, scale }
  const pose = { ...middle, ...placePoint({ x: -length / 2, y: 0 }, middle) }
  const bed = block(
    length / 2,
    0.8,
    length + 0.8,
    dice.size(0.1, 0.5),
    contrast * dice.size(0.05, 0.4),
  )
  const shaft = bar(
    { x: 0.3, y: 0 },
    { x: length + 0.3, y: 0 },
    0.12,
    contrast * dice.size(0.2, 0.7),
  )
  paint(canvas, place(dice.chance(0.6) ? [bed, shaft] : [shaft], pose))

  return parts.flatMap((part) => {
    const shapes = place(part, pose)
    // Bare floors and bed plates mirror what stands on them.
    const mirrored = placePoint({ x: part.at(-1)!.x, y: 0.9 }, pose)
    glow(canvas, mirrored, 0.5 * scale, contrast * dice.between(0, 0.4), dice.uniform())
    paint(canvas, shapes)
    const boxes = [boundsOf(shapes)]
    if (dice.chance(0.3)) boxes.push(hotBearing(canvas, dice, shapes, scale, contrast))
    return boxes
  })
}

function hotBearing(canvas: Canvas, dice: Dice, part: Shape[], scale: number, contrast: number) {
  const { x, y, width, height } = boundsOf(part)
  const centre = { x: x + width * dice.between(0.1, 0.9), y: y + height * dice.between(0.25, 0.75) }
  const cap = disc(centre, scale * dice.size(0.12, 0.38), part.at(-1)!.rise)
  return overheat(canvas, dice, [cap], contrast * dice.size(0.4, 2))
}
