import type { TurnedBox } from '../vocabulary.ts'
import type { EdgeMap, Outline } from './outline.ts'

/** Where one picture's scene lies in another: a point is scaled and turned, then shifted in pixels. */
export interface Alignment {
  scale: number
  /** In radians, clockwise as the picture is seen. */
  turn: number
  shiftX: number
  shiftY: number
  /** How well the edges agree there, up to 1. */
  match: number
}

export const UNMOVED: Alignment = { scale: 1, turn: 0, shiftX: 0, shiftY: 0, match: 1 }

/** The same about the picture's middle, where its parts can be searched apart. */
type Pose = Alignment

const DEGREE = Math.PI / 180

/** A camera held by hand returns to within this share of the picture, these scales and these tilts. */
const REACH = 0.25
const SCALES = [1, 0.9, 1.11, 0.8, 1.25]
const TURNS = [0, -6, 6, -12, 12].map((degrees) => degrees * DEGREE)
/** Refining may go this far. Any further, and unrelated scenes would find too many ways to agree. */
const FURTHEST = { scale: 1.33, turn: 19 * DEGREE, shift: 0.3 }

/** Unrelated scenes stay under these, as measured on the public radiometric pictures. */
const LEAST_MATCH = { near: 0.5, far: 0.58 }
/** Over this, no other place can be better. */
export const CLOSE_MATCH = 0.9

/** A smaller gain comes from noise, and would make a fixed camera's regions tremble. */
const LEAST_GAIN = 0.003

/** The coarse search's best places are all refined, since its cells are too large to rank them. */
const CANDIDATES = 4
/** Places this share of the picture apart are rivals, and tie if their matches are this alike. */
const RIVAL = { apart: 0.06, share: 0.96 }

/**
 * For two pictures of one size. Null where they do not show the same scene from the same side, or
 * where it fits two places equally, as a row of breakers may.
 */
export function align(from: Outline, to: Outline): Alignment | null {
  const unmoved = scored(from[2], to[2], UNMOVED)
  if (unmoved.match > CLOSE_MATCH) return unmoved

  const isStill = scored(from[1], to[1], UNMOVED).match > CLOSE_MATCH
  const starts = isStill
    ? [UNMOVED]
    : coarsePoses(from[0], to[0]).map((pose) => refined(from[0], to[0], pose))
  const [middling, ...others] = bestApart(
    from[0],
    starts.map((pose) => refined(from[1], to[1], pose)),
  )
  if (Math.max(middling.match, unmoved.match) < LEAST_MATCH.near) return null
  const fine = refined(from[2], to[2], middling)
  if (fine.match <= unmoved.match + LEAST_GAIN) return unmoved
  // The finest edges are the first to be lost to noise, so only a scene that has moved far needs them.
  if (!areApart(from[0], fine, UNMOVED)) return aboutCorner(from[2], fine)
  const isTied = others.some(({ match }) => match > RIVAL.share * middling.match)
  const isSure = (middling.match + fine.match) / 2 >= LEAST_MATCH.far
  return isSure && !isTied && !runsOneWay(from[1]) ? aboutCorner(from[2], fine) : null
}

/** Of the edges' power, that across their main direction. */
const LEAST_CROSSING = 0.12

/** Edges that all run one way, as a bare pipe's do, cannot tell one place along them from another. */
function runsOneWay({ across, down }: EdgeMap): boolean {
  let [xx, yy, xy] = [0, 0, 0]
  for (let at = 0; at < across.length; at++) {
    xx += across[at] * across[at]
    yy += down[at] * down[at]
    xy += across[at] * down[at]
  }
  return (1 - Math.hypot(xx - yy, 2 * xy) / (xx + yy)) / 2 < LEAST_CROSSING
}

/** A quick guess at the match, for ranking many pictures before any is aligned. */
export const roughMatch = (from: Outline, to: Outline) => bestShift(from[0], to[0], 1, 0).match

function aboutCorner({ cell, columns, rows }: EdgeMap, pose: Pose): Alignment {
  const [x, y] = [(cell * columns) / 2, (cell * rows) / 2]
  const [cos, sin] = [pose.scale * Math.cos(pose.turn), pose.scale * Math.sin(pose.turn)]
  const shiftX = pose.shiftX + x - (cos * x - sin * y)
  return { ...pose, shiftX, shiftY: pose.shiftY + y - (sin * x + cos * y) }
}

const sideOf = ({ cell, columns, rows }: EdgeMap) => cell * Math.max(columns, rows)

const areApart = (map: EdgeMap, one: Pose, other: Pose) =>
  Math.hypot(one.shiftX - other.shiftX, one.shiftY - other.shiftY) > RIVAL.apart * sideOf(map)

/** The best first, without those that lie where a better one does. */
function bestApart(map: EdgeMap, poses: Pose[]): Pose[] {
  const kept: Pose[] = []
  for (const pose of poses.toSorted((a, b) => b.match - a.match)) {
    if (kept.every((better) => areApart(map, pose, better))) kept.push(pose)
  }
  return kept
}

function coarsePoses(from: EdgeMap, to: EdgeMap): Pose[] {
  const all = SCALES.flatMap((scale) => TURNS.map((turn) => bestShift(from, to, scale, turn)))
  const [, second] = all.sort((a, b) => b.match - a.match)
  return [...new Set([...bestApart(from, all).slice(0, CANDIDATES - 1), second])]
}

/** Fainter edges add nothing to a match. */
const LEAST_EDGE = 0.1

/** Tries every shift by whole cells. What leaves the picture counts against the match. */
function bestShift(from: EdgeMap, to: EdgeMap, scale: number, turn: number): Pose {
  const { cell, columns, rows } = from
  const [reachX, reachY] = [columns, rows].map((cells) => Math.round(REACH * cells))
  const span = 2 * reachX + 1
  const products = new Float32Array(span * (2 * reachY + 1))
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  let [fromPower, toPower] = [0, 0]
  for (let at = 0; at < columns * rows; at++) {
    toPower += to.across[at] ** 2 + to.down[at] ** 2
    const power = from.across[at] ** 2 + from.down[at] ** 2
    if (power < LEAST_EDGE ** 2) continue
    fromPower += power
    const across = cos * from.across[at] - sin * from.down[at]
    const down = sin * from.across[at] + cos * from.down[at]
    const x = (at % columns) + 0.5 - columns / 2
    const y = Math.floor(at / columns) + 0.5 - rows / 2
    const column = Math.floor(scale * (cos * x - sin * y) + columns / 2)
    const row = Math.floor(scale * (sin * x + cos * y) + rows / 2)
    const [left, right] = [Math.max(-reachX, -column), Math.min(reachX, columns - 1 - column)]
    for (let byY = Math.max(-reachY, -row); byY <= Math.min(reachY, rows - 1 - row); byY++) {
      const there = (row + byY) * columns + column
      const sum = (byY + reachY) * span + reachX
      for (let byX = left; byX <= right; byX++) {
        products[sum + byX] += across * to.across[there + byX] + down * to.down[there + byX]
      }
    }
  }
  let best = reachY * span + reachX
  for (let at = 0; at < products.length; at++) if (products[at] > products[best]) best = at
  const shiftX = cell * ((best % span) - reachX)
  const shiftY = cell * (Math.floor(best / span) - reachY)
  // Scaling down lays several cells on one, which would otherwise count in its favour.
  const match = (scale * products[best]) / Math.sqrt(fromPower * toPower) || 0
  return { scale, turn, shiftX, shiftY, match }
}

/** In cells, at the picture's rim. */
const STEPS = [1, 0.5]
const MOST_ROUNDS = 6

/** Climbs to the best match nearby, one of the four parts at a time. */
function refined(from: EdgeMap, to: EdgeMap, start: Pose): Pose {
  const side = sideOf(from)
  const isInReach = ({ scale, turn, shiftX, shiftY }: Pose) =>
    Math.max(scale, 1 / scale) <= FURTHEST.scale &&
    Math.abs(turn) <= FURTHEST.turn &&
    Math.max(Math.abs(shiftX), Math.abs(shiftY)) <= FURTHEST.shift * side
  let best = scored(from, to, start)
  for (const cells of STEPS) {
    const pixels = cells * from.cell
    const angle = pixels / (side / 2)
    const steps = { shiftX: pixels, shiftY: pixels, turn: angle, scale: angle }
    for (let round = 0, before = null; round < MOST_ROUNDS && best !== before; round++) {
      before = best
      for (const [part, step] of Object.entries(steps) as [keyof typeof steps, number][]) {
        for (const by of [step, -step]) {
          const moved = { ...best, [part]: best[part] + by }
          const tried = isInReach(moved) ? scored(from, to, moved) : best
          if (tried.match <= best.match) continue
          best = tried
          break
        }
      }
    }
  }
  return best
}

/** Gives the pose the cosine between the two maps' edges, where they overlap. */
function scored(from: EdgeMap, to: EdgeMap, pose: Pose): Pose {
  const { cell, columns, rows } = from
  const { scale, turn, shiftX, shiftY } = aboutCorner(from, pose)
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  let [product, fromPower, toPower] = [0, 0, 0]
  for (let row = 1; row < rows - 1; row++) {
    const startX = scale * (cos * 0.5 - sin * (row + 0.5)) + shiftX / cell - 0.5
    const startY = scale * (sin * 0.5 + cos * (row + 0.5)) + shiftY / cell - 0.5
    for (let column = 1; column < columns - 1; column++) {
      const x = startX + scale * cos * column
      const y = startY + scale * sin * column
      if (x < 1 || x > columns - 2 || y < 1 || y > rows - 2) continue
      const there = (y | 0) * columns + (x | 0)
      const across = between(to.across, there, columns, x - (x | 0), y - (y | 0))
      const down = between(to.down, there, columns, x - (x | 0), y - (y | 0))
      const ownAcross = from.across[row * columns + column]
      const ownDown = from.down[row * columns + column]
      product +=
        (cos * ownAcross - sin * ownDown) * across + (sin * ownAcross + cos * ownDown) * down
      fromPower += ownAcross * ownAcross + ownDown * ownDown
      toPower += across * across + down * down
    }
  }
  return { ...pose, match: product / Math.sqrt(fromPower * toPower) || 0 }
}

/** Bilinear, from the cell `at` towards those to its right and below it. */
function between(values: Float32Array, at: number, columns: number, right: number, down: number) {
  const upper = values[at] + right * (values[at + 1] - values[at])
  const lower = values[at + columns] + right * (values[at + columns + 1] - values[at + columns])
  return upper + down * (lower - upper)
}

/** Where a box of the one picture lies in the other. */
export function moveBox(box: TurnedBox, { scale, turn, shiftX, shiftY }: Alignment): TurnedBox {
  if (scale === 1 && turn === 0) return { ...box, x: box.x + shiftX, y: box.y + shiftY }
  const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)]
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  const [width, height] = [scale * box.width, scale * box.height]
  return {
    x: cos * x - sin * y + shiftX - width / 2,
    y: sin * x + cos * y + shiftY - height / 2,
    width,
    height,
    turn: (box.turn ?? 0) + turn,
  }
}
