import { spanOf, visiblePoints } from '../charts/curve.ts'
import { extremes, type Span } from '../charts/scale.ts'
import { spectrumFigure, type SpectrumView } from './figures.ts'
import type { Waterfall } from './types.ts'

/** The highest line stands as high as this many traces lie apart. */
const HEIGHT_IN_TRACES = 5

/** Deeper than this, the floors of neighbouring traces would run through each other. */
const DECIBEL_RANGE = 40

/** Each trace's curve along the shown axis. Orders need every trace's speed, or all are in Hz. */
export function waterfallCurves({ traces }: Waterfall, view: SpectrumView) {
  const unsped = view.axis === 'orders' && traces.some(({ spectrum }) => !spectrum.shaftHz)
  const axis = unsped ? 'hz' : view.axis
  const figures = traces.map(({ spectrum }) =>
    spectrumFigure(spectrum, { axis, decibels: view.decibels }),
  )
  const curves = figures.map(({ curve, x }) => ({
    ...curve,
    start: curve.start * x.scale,
    step: curve.step * x.scale,
  }))
  const whole: Span = [0, Math.max(...curves.map((curve) => spanOf(curve)[1]))]
  return { curves, whole, x: figures[0].x, y: figures[0].y }
}

/** One scale for all traces within `span`: each stands on its `foot`, the oldest lowest. */
export function stacked({ curves, y }: ReturnType<typeof waterfallCurves>, span: Span) {
  const values = curves.flatMap((curve) => visiblePoints(curve, span, 1).map(([, value]) => value))
  const [, most] = extremes(values)
  const floor = y.fit === 'decibels' ? most - DECIBEL_RANGE : 0
  const height = most - floor || 1
  const apart = height / Math.min(HEIGHT_IN_TRACES, curves.length)
  const feet = curves.map((_, at) => floor + at * apart)
  return {
    feet,
    apart,
    span: [floor, feet.at(-1)! + 1.02 * height] as Span,
    pointsOf: (at: number, columns: number) =>
      visiblePoints(curves[at], span, columns).map(([x, value]) => [
        x,
        feet[at] + Math.max(0, value - floor),
      ]),
  }
}
