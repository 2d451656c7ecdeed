import type { Part } from './state.ts'

/** A surface's apparent rise over the room, as a weighted sum of the parts' rises. */
export type Warmth = Partial<Record<Part, number>>

interface Shape {
  covers(x: number, y: number): boolean
  warmth(x: number, y: number): Warmth
}

/** The bearing caps on the housing's near wall, in pixels from the top left. */
export const CAPS = {
  input: { x: 77, y: 68, radius: 6 },
  second: { x: 86, y: 49, radius: 5 },
  third: { x: 96, y: 76, radius: 6 },
  output: { x: 108, y: 58, radius: 8 },
}

/** How far a bearing's heat spreads through the wall, in pixels. */
const SPREAD = 9

/** Bare steel mostly mirrors the room, so it looks cooler than paint at the same temperature. */
const BARE = 0.45

/** The rig from the side, from back to front: motor, coupling, gearbox and brake on a bed plate. */
const SHAPES: Shape[] = [
  box([2, 94, 158, 102], (x) => ({
    motor: 0.25 * glow(x - 28, 22),
    housing: 0.4 * glow(x - 93, 28),
    brake: 0.15 * glow(x - 142, 14),
  })),
  box([46, 66, 58, 71], () => ({ motor: BARE })),
  box([58, 66, 68, 71], () => ({ inputBearing: BARE })),
  box([52, 60, 63, 77], (x) => (x === 57 ? {} : { motor: 0.25, inputBearing: 0.3 })),
  box([120, 55, 132, 62], () => ({ outputBearing: BARE / 2, brake: BARE / 2 })),

  ...[14, 36].map((left) => box([left, 86, left + 8, 94], () => ({ motor: 0.55 }))),
  box([22, 42, 36, 50], () => ({ motor: 0.6 })),
  box([5, 53, 12, 84], () => ({ motor: 0.35 })),
  // The fan cools its own end, and the tips of the fins.
  box([12, 50, 47, 87], (x, y) => ({ motor: (0.8 + (x - 12) / 175) * (y % 5 < 2 ? 0.82 : 1) })),

  box([65, 89, 123, 94], () => ({ housing: 0.75 })),
  box([90, 32, 98, 37], () => ({ housing: 0.6 })),
  box([68, 37, 120, 89], wall),
  cap(CAPS.input, { inputBearing: 1 }),
  cap(CAPS.second, { housing: 0.9, inputBearing: 0.2 }),
  cap(CAPS.third, { housing: 0.6, outputBearing: 0.5 }),
  cap(CAPS.output, { outputBearing: 1 }),

  box([136, 76, 149, 94], (_, y) => ({ brake: 0.6 - (y - 76) / 45 })),
  box([131, 39, 154, 78], (x) => ({
    brake: (0.75 + 0.25 * glow(x - 142, 7)) * (x % 6 ? 1 : 0.85),
  })),
]

/** What the camera sees at a pixel. Where nothing stands, it sees the room. */
export function warmthAt(x: number, y: number): Warmth {
  return SHAPES.findLast((shape) => shape.covers(x, y))?.warmth(x, y) ?? {}
}

/** The oil keeps the bottom warmest, and each bearing warms the wall around it. */
function wall(x: number, y: number): Warmth {
  const near = ({ x: capX, y: capY, radius }: typeof CAPS.input) =>
    0.6 * Math.exp(-Math.max(0, Math.hypot(x - capX, y - capY) - radius) / SPREAD)
  const [inputBearing, outputBearing] = [near(CAPS.input), near(CAPS.output)]
  return { inputBearing, outputBearing, housing: 1 - (89 - y) / 400 - inputBearing - outputBearing }
}

function box([left, top, right, bottom]: number[], warmth: Shape['warmth']): Shape {
  return { covers: (x, y) => x >= left && x < right && y >= top && y < bottom, warmth }
}

function cap(centre: typeof CAPS.input, warmth: Warmth): Shape {
  return {
    covers: (x, y) => Math.hypot(x - centre.x, y - centre.y) <= centre.radius,
    warmth: () => warmth,
  }
}

function glow(distance: number, width: number): number {
  return Math.exp(-((distance / width) ** 2))
}
