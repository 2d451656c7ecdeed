import type { Box } from '../../vocabulary.ts'

/** A rectangle with rounded corners, which makes bars, discs and cylinders alike. */
export interface Shape {
  /** Of the centre. */
  x: number
  y: number
  length: number
  breadth: number
  /** In kelvin over the room. */
  rise: number
  /** Radians from the x axis to the length. */
  angle?: number
  /** From 0, square corners, to 1, round ends. */
  roundness?: number
  /** Kelvin more at one end than in the middle. */
  slope?: number
  /** Kelvin less at the sides, as a curved surface looks. */
  curve?: number
  /** Cooling fins, `count` of them and `depth` kelvin deep. */
  fins?: { count: number; depth: number; lengthwise: boolean }
}

export interface Point {
  x: number
  y: number
}

/** Where something that was drawn about its own origin stands in the picture. */
export interface Pose extends Point {
  angle: number
  scale: number
}

export function placePoint({ x, y }: Point, pose: Pose): Point {
  const [cosine, sine] = [Math.cos(pose.angle), Math.sin(pose.angle)]
  return {
    x: pose.x + pose.scale * (x * cosine - y * sine),
    y: pose.y + pose.scale * (x * sine + y * cosine),
  }
}

export function place(shapes: Shape[], pose: Pose): Shape[] {
  return shapes.map((shape) => ({
    ...shape,
    ...placePoint(shape, pose),
    length: shape.length * pose.scale,
    breadth: shape.breadth * pose.scale,
    angle: (shape.angle ?? 0) + pose.angle,
  }))
}

export function bar(from: Point, to: Point, breadth: number, rise: number): Shape {
  return {
    x: (from.x + to.x) / 2,
    y: (from.y + to.y) / 2,
    length: Math.hypot(to.x - from.x, to.y - from.y) + breadth,
    breadth,
    rise,
    angle: Math.atan2(to.y - from.y, to.x - from.x),
    roundness: 1,
  }
}

export function disc({ x, y }: Point, diameter: number, rise: number): Shape {
  return { x, y, length: diameter, breadth: diameter, rise, roundness: 1 }
}

export const cornerRadius = ({ length, breadth, roundness = 0 }: Shape) =>
  (roundness * Math.min(length, breadth)) / 2

export function boundsOf(shapes: Shape[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const shape of shapes) {
    const radius = cornerRadius(shape)
    const [along, across] = [shape.length / 2 - radius, shape.breadth / 2 - radius]
    const cosine = Math.abs(Math.cos(shape.angle ?? 0))
    const sine = Math.abs(Math.sin(shape.angle ?? 0))
    const halfWidth = along * cosine + across * sine + radius
    const halfHeight = along * sine + across * cosine + radius
    left = Math.min(left, shape.x - halfWidth)
    right = Math.max(right, shape.x + halfWidth)
    top = Math.min(top, shape.y - halfHeight)
    bottom = Math.max(bottom, shape.y + halfHeight)
  }
  return { x: left, y: top, width: right - left, height: bottom - top }
}
