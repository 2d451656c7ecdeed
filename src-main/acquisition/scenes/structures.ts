import { range } from '../../signal/statistics.ts'
import type { Dice } from './dice.ts'
import { bar, place, placePoint, type Point, type Shape } from './shapes.ts'

// What stands around machines and connections. None of it is to be found.

/** A pipe, pole or girder that runs out of the picture. */
export function beam(dice: Dice, rise: number, contrast: number): Shape[] {
  const size = { length: dice.between(180, 400), breadth: dice.size(2, 24) }
  const shading = { slope: 0.1 * contrast * dice.normal(), curve: dice.between(0, 0.3) * contrast }
  return [{ ...dice.point(), ...size, ...shading, rise, angle: dice.angle() }]
}

export function lattice(dice: Dice, rise: number, contrast: number): Shape[] {
  const scale = dice.size(14, 60)
  const bays = Math.ceil(dice.between(100, 260) / scale)
  const breadth = dice.size(0.04, 0.16)
  const member = (from: Point, to: Point, thickness: number) =>
    bar(from, to, thickness * breadth, rise + 0.07 * contrast * dice.normal())
  const joint = (bay: number, side: number) => ({ x: bay - bays / 2, y: side / 2 })
  const braces = range(bays).flatMap((bay) =>
    [-1, 1]
      .filter(() => dice.chance(0.8))
      .map((side) => member(joint(bay, side), joint(bay + dice.pick([0, 1, 1]), -side), 0.7)),
  )
  const chords = [-1, 1].map((side) => member(joint(0, side), joint(bays, side), 1.3))
  return place([...braces, ...chords], { ...dice.point(), angle: dice.angle(), scale })
}

/** A cable that leaves `start` and bends away. */
export function cable(dice: Dice, start: Point, angle: number, breadth: number, rise: number) {
  const bend = dice.chance(0.5) ? 0.02 * dice.normal() : 0.2 * dice.normal()
  let end = start
  return dice.several(5, 16, (piece) => {
    const from = end
    end = placePoint({ x: 1, y: 0 }, { ...from, angle: angle + piece * bend, scale: 11 })
    return bar(from, end, breadth, rise)
  })
}

/** A stack of sheds, one unit wide, that runs along x from its cap at the origin. */
export function insulator(dice: Dice, rise: number, contrast: number): Shape[] {
  const pitch = dice.between(0.15, 0.45)
  const shed = { y: 0, length: pitch * dice.between(0.5, 0.9), rise, curve: 0.15 * contrast }
  const breadth = dice.between(0.8, 1.6)
  const sheds = dice.several(4, 14, (at) => ({
    ...shed,
    x: 0.7 + at * pitch,
    breadth,
    roundness: 1,
  }))
  const core = bar({ x: 0.3, y: 0 }, sheds.at(-1)!, dice.between(0.3, 0.8), rise - 0.06 * contrast)
  return [core, ...sheds]
}

/** A bolted clamp, lug or splice, about one unit across. */
export function clamp(dice: Dice, rise: number, unevenness: number): Shape[] {
  const length = dice.size(0.8, 1.8)
  const body = { x: 0, y: 0, length, breadth: dice.between(0.35, 0.9) / Math.sqrt(length), rise }
  const bolts = dice.several(0, 5, () => ({
    x: length * dice.between(-0.45, 0.45),
    y: 0.16 * dice.normal(),
    length: dice.between(0.25, 0.8),
    breadth: dice.between(0.15, 0.45),
    angle: dice.angle(),
    roundness: dice.uniform(),
    rise: rise - unevenness * dice.uniform(),
  }))
  return [{ ...body, roundness: dice.uniform(), slope: unevenness * dice.uniform() }, ...bolts]
}
