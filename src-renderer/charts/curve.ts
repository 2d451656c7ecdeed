import type { EChartsOption } from 'echarts'
import { figure } from '../../src-main/api/constants.ts'
import { clamp, isWithin, type Span } from './scale.ts'

/** Evenly spaced values: value k lies at `start` + k × `step`. */
export interface Curve {
  start: number
  step: number
  values: ArrayLike<number>
}

/** All that a plot of curves shows. Horizontal values are in the base unit, s or Hz, throughout. */
export interface Figure {
  curve: Curve
  /** Drawn over it, for comparison. */
  reference?: Curve
  /** `scale` multiplies a base value into `unit`. */
  x: { name: string; unit: string; scale: number }
  y: { name: string; unit: string; fit: 'around' | 'from-zero' | 'decibels' }
}

/** As deep as a 16-bit converter sees. */
const DECIBEL_RANGE = 90

export const spanOf = ({ start, step, values }: Curve): Span => [
  start,
  start + Math.max(1, values.length - 1) * step,
]

export const indexAt = ({ start, step, values }: Curve, x: number) =>
  clamp(Math.round((x - start) / step), [0, values.length - 1])

/**
 * The [x, y] points to draw `span` on so many pixel columns: each column's lowest and highest, so
 * that no spike is lost. One point beyond each end carries the line to the edge.
 */
export function visiblePoints(curve: Curve, [from, to]: Span, columns: number): Span[] {
  const { start, step, values } = curve
  const [first, last] = [indexAt(curve, from - step), indexAt(curve, to + step)]
  const perColumn = Math.max(1, (last - first + 1) / Math.max(1, columns))
  const points: Span[] = []
  for (let column = 0, index = first; index <= last; column++) {
    const end = Math.min(last + 1, first + Math.round((column + 1) * perColumn))
    let [lowest, highest] = [index, index]
    for (; index < end; index++) {
      if (values[index] < values[lowest]) lowest = index
      if (values[index] > values[highest]) highest = index
    }
    const kept = new Set([Math.min(lowest, highest), Math.max(lowest, highest)])
    for (const at of kept) points.push([start + at * step, values[at]])
  }
  return points
}

/** A vertical axis for values between `least` and `most`, with room above them for labels. */
export function fitted(fit: Figure['y']['fit'], [least, most]: Span): Span {
  if (fit === 'from-zero') return [0, 1.2 * most || 1]
  if (fit === 'decibels') return [Math.max(least, most - DECIBEL_RANGE) - 1, most + 14]
  const room = 0.08 * (most - least) || 1
  return [least - room, most + room]
}

/** A vertical value, without its unit. */
export const valueText = (value: number, { y }: Figure) =>
  y.fit === 'decibels' ? value.toFixed(1) : figure(value)

/** The curve's value at `x` with its unit, and the reference's where that reaches so far. */
export function readingAt(figure: Figure, x: number): string {
  const { curve, reference, y } = figure
  const textOf = (of: Curve) => valueText(of.values[indexAt(of, x)], figure)
  const overlaid =
    reference && isWithin(x, spanOf(reference)) ? ` (overlay ${textOf(reference)})` : ''
  return `${textOf(curve)} ${y.unit}${overlaid}`
}

export const lineSeries = (data: number[][], color: string, width = 1) =>
  ({
    type: 'line',
    data,
    symbol: 'none',
    emphasis: { disabled: true },
    lineStyle: { color, width },
  }) satisfies EChartsOption['series']
