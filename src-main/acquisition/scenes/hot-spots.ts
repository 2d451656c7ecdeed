import type { Box } from '../../vocabulary.ts'
import { glow, paint, type Canvas } from './canvas.ts'
import type { Dice } from './dice.ts'
import { boundsOf, type Shape } from './shapes.ts'

/** Paints something that runs `excess` kelvin too hot, and gives the box that would be drawn. */
export function overheat(canvas: Canvas, dice: Dice, shapes: Shape[], excess: number): Box {
  const conducted = dice.between(0.15, 0.7) * excess
  paint(
    canvas,
    shapes.map((shape) => ({ ...shape, rise: shape.rise + excess - conducted })),
  )
  const { x, y, width, height } = boundsOf(shapes)
  const size = Math.sqrt(width * height)
  const centre = { x: x + width / 2, y: y + height / 2 }
  glow(canvas, centre, size * dice.between(0.5, 1.1), conducted, dice.between(0, 0.3))
  const margin = 1.5 + 0.16 * size
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }
}
