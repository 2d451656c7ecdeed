import type { Bytes } from '../bytes.ts'
import { cursorOver, type Cursor, type Run } from '../sample-types.ts'

/** A real matrix. Time runs along its longer side, and each line along that side is a channel. */
export interface Matrix {
  /** Its path in MATLAB, such as `run(2).x`. */
  name: string
  rows: number
  columns: number
  open(channel: number): Cursor
}

/** What a MAT file holds, with structs and cells flattened. */
export interface Variables {
  matrices: Matrix[]
  /** Single lines of text, which may give a unit or a time. */
  texts: { name: string; text: string }[]
  /** All that is no matrix, described for a message. */
  others: string[]
}

/** Longer text is no unit and no time. */
export const LONGEST_TEXT = 64

type Sides = Pick<Matrix, 'rows' | 'columns'>

export const lengthOf = ({ rows, columns }: Sides) => Math.max(rows, columns)
export const widthOf = ({ rows, columns }: Sides) => Math.min(rows, columns)
export const countOf = (shape: number[]) => shape.reduce((product, side) => product * side, 1)

/** Null for more than two dimensions, unless it is a vector, as Simulink's 1×1×N is. */
export function sidesOf(shape: number[]): Sides | null {
  const [rows = 1, columns = 1] = shape
  const count = countOf(shape)
  if (rows * columns === count) return { rows, columns }
  return shape.includes(count) ? { rows: count, columns: 1 } : null
}

/** A matrix that lies column by column. */
export function storedMatrix(
  name: string,
  sides: Sides,
  bytes: Bytes,
  run: Omit<Run, 'stride'>,
): Matrix {
  const [between, along] = sides.rows >= sides.columns ? [sides.rows, 1] : [1, sides.rows]
  const { size } = run.type
  return {
    name,
    ...sides,
    open: (channel) =>
      cursorOver(bytes, { ...run, at: run.at + channel * between * size, stride: along * size }),
  }
}
