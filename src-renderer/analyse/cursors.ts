import { figure as rounded } from '../../src-main/api/constants.ts'
import { indexAt, readingAt, spanOf, valueText, type Curve, type Figure } from '../charts/curve.ts'
import type { Mark } from '../charts/marks.ts'
import { clamp, type Span } from '../charts/scale.ts'
import type { Marker } from './types.ts'

export const CURSOR_MODES = ['single', 'delta', 'harmonic', 'sideband'] as const
export type CursorMode = (typeof CURSOR_MODES)[number]

/** In s or Hz. `second` ends a delta, or is the first sideband of `first`. */
export interface Cursors {
  first: number | null
  second: number | null
}

/** A click this many pixels from a peak means the peak. */
const SNAP_PIXELS = 6

const MOST_HARMONICS = 40
const SIDEBANDS = 5
const MARKED_MULTIPLES = 10

export const takesTwo = (mode: CursorMode) => mode === 'delta' || mode === 'sideband'

const counting = (count: number) => Array.from({ length: count }, (_, at) => at + 1)

/** The highest peak near `x`, or else the highest point. `peaks` come highest first. */
export function snapped(curve: Curve, peaks: number[], x: number, perPixel: number): number {
  const reach = SNAP_PIXELS * perPixel
  const peak = peaks.find((one) => Math.abs(one - x) <= Math.max(reach, curve.step))
  if (peak !== undefined) return peak
  let best = indexAt(curve, x)
  for (let at = indexAt(curve, x - reach); at <= indexAt(curve, x + reach); at++) {
    if (curve.values[at] > curve.values[best]) best = at
  }
  return curve.start + best * curve.step
}

export function cursorMarks(mode: CursorMode, { first, second }: Cursors): Mark[] {
  if (first === null) return []
  const main: Mark = { x: first, label: 'A', kind: 'cursor' }
  const family = (x: number, label: string): Mark => ({ x, label, kind: 'family' })
  if (mode === 'harmonic') {
    const times = counting(MOST_HARMONICS).slice(1)
    return [main, ...times.map((count) => family(count * first, String(count)))]
  }
  if (!takesTwo(mode) || second === null) return [main]
  const pair: Mark[] = [main, { x: second, label: 'B', kind: 'cursor' }]
  if (mode === 'delta') return pair
  const spacing = Math.abs(second - first)
  const sides = counting(SIDEBANDS).flatMap((count) => [
    family(first - count * spacing, `−${count}`),
    family(first + count * spacing, `+${count}`),
  ])
  return [...pair, ...sides.filter(({ x }) => Math.abs(x - second) > spacing / 2)]
}

/** The first multiples of each marker, the lowest first so that their labels find room. */
export function expectedMarks(markers: Marker[]): Mark[] {
  return counting(MARKED_MULTIPLES).flatMap((count) =>
    markers.map(({ label, hz }): Mark => {
      const name = !label ? `${count}×` : count === 1 ? label : `${count} × ${label}`
      return { x: count * hz, label: name, kind: 'expected' }
    }),
  )
}

/** The cursors' values in words. A frequency is also given in orders where `shaftHz` is known. */
export function readout(
  mode: CursorMode,
  cursors: Cursors,
  figure: Figure,
  shaftHz: number | null,
) {
  const { first, second } = cursors
  const { curve, x, y } = figure
  if (first === null) return null
  const inTime = x.unit === 's'
  const place = (at: number) => {
    const orders = shaftHz && !inTime && x.unit !== 'orders' && ` (${rounded(at / shaftHz, 4)}×)`
    return `${rounded(at * x.scale, 5)} ${x.unit}${orders || ''}`
  }
  const valueAt = (at: number) => curve.values[indexAt(curve, at)]
  const one = `A ${place(first)}: ${readingAt(figure, first)}`
  if (!takesTwo(mode) || second === null) return one
  const apart = Math.abs(second - first)
  const rate = inTime && apart > 0 ? ` = ${rounded(1 / apart, 4)} Hz` : ''
  if (mode === 'sideband') return `${one} · spacing ${place(apart)}${rate}`
  const rise = valueText(valueAt(second) - valueAt(first), figure)
  return `${one} · B − A ${place(apart)}${rate}: ${rise} ${y.fit === 'decibels' ? 'dB' : y.unit}`
}

type Key = Pick<KeyboardEvent, 'key' | 'shiftKey'>

/** Where a key takes a cursor that is at `x`; undefined for a key that is not a cursor's. */
export function moved(event: Key, x: number, curve: Curve, peaks: number[], shown: Span) {
  const step = event.shiftKey ? curve.step / 10 : curve.step
  const page = (shown[1] - shown[0]) / 20
  const ascending = peaks.toSorted((a, b) => a - b)
  const targets: Record<string, number | undefined> = {
    ArrowLeft: x - step,
    ArrowRight: x + step,
    ArrowDown: ascending.findLast((peak) => peak < x) ?? x,
    ArrowUp: ascending.find((peak) => peak > x) ?? x,
    PageDown: x - page,
    PageUp: x + page,
    Home: shown[0],
    End: shown[1],
  }
  const target = targets[event.key]
  return target === undefined ? undefined : clamp(target, spanOf(curve))
}
