import type { Housing, Part } from './machine-train.ts'

/** The drawing's size. Each part is drawn from x = 0, around its shaft at y = 0. */
export const [WIDTH, HEIGHT, SHAFT_Y] = [1100, 92, 40]

/** Where the parts stand, below the shaft. */
export const FLOOR = 31

interface Figure {
  width: number
  /** SVG paths: filled outlines from back to front, and the thinner lines on them. */
  body: string[]
  detail: string
  /** Where its left and right bearings are. */
  bearings: [number, number]
}

const box = (x: number, y: number, width: number, height: number, r = 3) =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0z`

/** `count` lines around a centre, from one radius to another. `lean` turns each one's outer end. */
const spokes = (x: number, y: number, count: number, [from, to]: number[], lean = 0) =>
  Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count
    const point = (r: number, turn: number) =>
      `${(x + r * Math.cos(turn)).toFixed(1)} ${(y + r * Math.sin(turn)).toFixed(1)}`
    return `M${point(from, angle)}L${point(to, angle + lean)}`
  }).join('')

const pedestal = (x: number) => `M${x - 15} ${FLOOR}L${x - 9} 8h18L${x + 15} ${FLOOR}z`
const bearingBlock = (x: number) => [pedestal(x), box(x - 13, -13, 26, 26, 8)]

export const FIGURES: Record<Part['kind'], Figure> = {
  motor: {
    width: 200,
    body: [
      box(46, 20, 26, FLOOR - 20, 1),
      box(128, 20, 26, FLOOR - 20, 1),
      box(82, -35, 38, 14),
      box(0, -22, 44, 44, 10),
      box(160, -19, 32, 38, 7),
      box(34, -25, 132, 50),
    ],
    detail: [-17, -8.5, 0, 8.5, 17].map((y) => `M44 ${y}h112`).join(''),
    bearings: [18, 179],
  },
  pump: {
    width: 200,
    body: [
      pedestal(24),
      box(0, -13, 124, 26, 6),
      box(146, -36, 22, 20, 0),
      box(141, -38, 32, 5, 1),
      box(170, -9, 26, 18, 0),
      box(194, -14, 6, 28, 1),
      pedestal(148),
      disc(148, 0, 27),
    ],
    detail: disc(148, 0, 5) + spokes(148, 0, 6, [5, 20], 0.7),
    bearings: [24, 96],
  },
  fan: {
    width: 200,
    body: [
      ...bearingBlock(20),
      ...bearingBlock(180),
      box(100, -36, 48, 22, 1),
      disc(100, -2.5, 33.5),
    ],
    detail: disc(100, -2.5, 6) + disc(100, -2.5, 27) + spokes(100, -2.5, 10, [6, 27], 0.45),
    bearings: [20, 180],
  },
  gearbox: {
    width: 200,
    body: [box(0, -14, 200, 28, 5), box(30, -33, 140, 33 + FLOOR, 6)],
    detail: [
      disc(72, 0, 10) + disc(72, 0, 3) + spokes(72, 0, 10, [10, 14]),
      disc(109, 0, 23) + disc(109, 0, 4) + spokes(109, 0, 22, [23, 27]),
    ].join(''),
    bearings: [15, 185],
  },
  shaft: { width: 120, body: bearingBlock(60), detail: '', bearings: [60, 60] },
  coupling: {
    width: 56,
    body: [box(15, -12, 12, 24, 2), box(29, -12, 12, 24, 2)],
    detail: '',
    bearings: [0, 0],
  },
  belt: {
    width: 130,
    body: ['M27 -14L92 -25v50L27 14z', disc(29, 0, 14), disc(96, 0, 25)],
    detail: disc(29, 0, 3) + disc(96, 0, 4) + spokes(96, 0, 5, [4, 20]) + disc(96, 0, 20),
    bearings: [0, 0],
  },
}

function offsetOf({ kind, housings }: Part, { end }: Housing, at: number): number {
  const [left, right] = FIGURES[kind].bearings
  // A gearbox has its shafts in a row. Any other part has two ends.
  if (kind === 'gearbox' && housings.length > 1)
    return left + ((right - left) * at) / (housings.length - 1)
  if (end === null) return (left + right) / 2
  return (end === 'drive') === (kind === 'motor') ? right : left
}

/** Where each part starts and each housing lies. The train is centred, and shrunk where it is too long. */
export function arrange(parts: Part[]) {
  let length = 0
  const starts = parts.map(({ kind }) => (length += FIGURES[kind].width) - FIGURES[kind].width)
  const scale = Math.min(1, (0.8 * WIDTH) / length)
  const left = (WIDTH - scale * length) / 2
  const housings = parts.flatMap((part, place) =>
    part.housings.map((housing, at) => ({
      ...housing,
      x: left + scale * (starts[place] + offsetOf(part, housing, at)),
    })),
  )
  return { starts, length, scale, left, housings }
}
