export type Span = [from: number, to: number]

export interface Axis {
  /** With its unit. */
  title: string
  /** `date` is in milliseconds since 1970 UTC, and `count` has only whole ticks. */
  kind: 'linear' | 'log' | 'date' | 'count'
  span: Span
}

export interface Scale {
  toPixel(value: number): number
  toValue(pixel: number): number
}

export interface Scales {
  x: Scale
  y: Scale
}

/** The deepest zoom, as a share of the whole. */
const NARROWEST = 1e-6

export const clamp = (value: number, [least, most]: Span) => Math.min(most, Math.max(least, value))

export const isWithin = (value: number, [from, to]: Span) => value >= from && value <= to

export const ascending = (a: number, b: number): Span => [Math.min(a, b), Math.max(a, b)]

export const extremes = (values: number[]): Span => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
]

export function scaleOf({ kind, span }: Axis, [start, end]: Span): Scale {
  const [forward, back] = kind === 'log' ? [Math.log, Math.exp] : [Number, Number]
  const [from, to] = span.map((value) => forward(value))
  return {
    toPixel: (value) => start + ((forward(value) - from) / (to - from)) * (end - start),
    toValue: (pixel) => back(from + ((pixel - start) / (end - start)) * (to - from)),
  }
}

/** A stretch of `width` that starts as near to `from` as `whole` allows. Null means all of it. */
export function stretchOf(whole: Span, from: number, width: number): Span | null {
  const kept = Math.max(width, NARROWEST * (whole[1] - whole[0]))
  if (kept >= whole[1] - whole[0]) return null
  const start = clamp(from, [whole[0], whole[1] - kept])
  return [start, start + kept]
}

/** `factor` times as wide, with `pivot` staying where it is on the screen. */
export const zoomed = (whole: Span, [from, to]: Span, factor: number, pivot = (from + to) / 2) =>
  stretchOf(whole, pivot - (pivot - from) * factor, (to - from) * factor)
