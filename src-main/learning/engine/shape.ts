export type Shape = readonly number[]

export const sizeOf = (shape: Shape) => shape.reduce((size, length) => size * length, 1)

export const sameShape = (first: Shape, second: Shape) =>
  first.length === second.length && first.every((length, axis) => length === second[axis])

/** 0, 1, … `count` − 1. */
export const range = (count: number) => Array.from({ length: count }, (_, index) => index)
