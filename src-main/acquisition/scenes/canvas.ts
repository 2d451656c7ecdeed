import { cornerRadius, type Point, type Shape } from './shapes.ts'

export const WIDTH = 192
export const HEIGHT = 144

/** A scene being painted, back to front. */
export interface Canvas {
  /** In kelvin over the room. */
  rises: Float32Array
  /** How much of each pixel is solid, and so conducts heat. */
  solid: Float32Array
}

export function createCanvas(): Canvas {
  return { rises: new Float32Array(WIDTH * HEIGHT), solid: new Float32Array(WIDTH * HEIGHT) }
}

export function paint(canvas: Canvas, shapes: Shape[]): void {
  for (const shape of shapes) paintShape(canvas, shape)
}

function paintShape({ rises, solid }: Canvas, shape: Shape): void {
  const { x, y, rise, angle = 0, slope = 0, curve = 0, fins } = shape
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)]
  const [halfLength, halfBreadth] = [shape.length / 2, shape.breadth / 2]
  const radius = cornerRadius(shape)
  const reach = halfLength * Math.abs(sine) + halfBreadth * Math.abs(cosine) + 1
  const thinness = Math.min(1, shape.breadth)
  for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(HEIGHT, y + reach); row++) {
    const down = row + 0.5 - y
    const lengthwise = within(cosine, down * sine, halfLength + 1)
    const crosswise = within(-sine, down * cosine, halfBreadth + 1)
    const first = Math.max(0, Math.floor(x + Math.max(lengthwise.from, crosswise.from)))
    const end = Math.min(WIDTH, x + Math.min(lengthwise.to, crosswise.to))
    for (let column = first; column < end; column++) {
      const right = column + 0.5 - x
      const along = right * cosine + down * sine
      const across = down * cosine - right * sine
      const pastEnd = Math.abs(along) - halfLength + radius
      const pastSide = Math.abs(across) - halfBreadth + radius
      const isCorner = pastEnd > 0 && pastSide > 0
      const past = isCorner ? Math.sqrt(pastEnd ** 2 + pastSide ** 2) : Math.max(pastEnd, pastSide)
      const cover = thinness * Math.min(1, 0.5 + radius - past)
      if (cover <= 0) continue
      const [toEnd, toSide] = [along / halfLength, Math.min(1, Math.abs(across) / halfBreadth)]
      let value = rise + slope * toEnd - curve * toSide * toSide
      if (fins) {
        const phase = Math.PI * fins.count * (fins.lengthwise ? toSide : toEnd)
        value -= fins.depth * Math.max(0, Math.cos(phase))
      }
      const pixel = row * WIDTH + column
      rises[pixel] += cover * (value - rises[pixel])
      solid[pixel] += cover * (1 - solid[pixel])
    }
  }
}

/** The values of t for which |gain × t + offset| ≤ limit. */
function within(gain: number, offset: number, limit: number) {
  const [one, other] = [(-limit - offset) / gain, (limit - offset) / gain]
  return { from: Math.min(one, other), to: Math.max(one, other) }
}

/** In radii. Further out, a glow is below a five-hundredth of its peak. */
const GLOW_REACH = 2.5

/** Warms what lies around a point: solids in full, and the background by `spill` of that. */
export function glow(canvas: Canvas, centre: Point, radius: number, rise: number, spill: number) {
  const falloff = (place: number, middle: number) =>
    Math.exp(-(((place + 0.5 - middle) / radius) ** 2))
  const reach = GLOW_REACH * radius
  const first = Math.max(0, Math.floor(centre.x - reach))
  const end = Math.min(WIDTH, centre.x + reach)
  const across = new Float32Array(WIDTH)
  for (let column = first; column < end; column++) across[column] = falloff(column, centre.x)
  for (
    let row = Math.max(0, Math.floor(centre.y - reach));
    row < Math.min(HEIGHT, centre.y + reach);
    row++
  ) {
    const peak = rise * falloff(row, centre.y)
    for (let column = first, pixel = row * WIDTH + first; column < end; column++, pixel++) {
      canvas.rises[pixel] += peak * across[column] * (spill + (1 - spill) * canvas.solid[pixel])
    }
  }
}
