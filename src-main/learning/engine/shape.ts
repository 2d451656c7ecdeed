export type Shape = readonly number[]

export const sizeOf = (shape: Shape) => shape.reduce((size, length) => size * length, 1)

export const sameShape = (first: Shape, second: Shape) =>
  first.length === second.length && first.every((length, axis) => length === second[axis])
