import type { EChartsOption, LineSeriesOption } from 'echarts'
import { extremes, type Span } from '../charts/scale.ts'
import type { Palette } from '../shell/palettes.ts'
import type { Trend } from './types.ts'

export interface Curve {
  name: string
  /** NaN leaves a gap. */
  points: [x: number, y: number][]
}

export type TrendMeasure = 'temperature' | 'rise'

const REGION_COLOURS = ['#e8833a', '#2a9d78', '#d9569b', '#b5a022', '#3fb4c9']
const DASHES = ['solid', 'dashed', 'dotted'] as const

/** The first curve is of the whole frame. The others differ by dash as well as by colour. */
export const lookOf = (index: number, { accent, second }: Palette) => ({
  color: [accent, second, ...REGION_COLOURS][index % (REGION_COLOURS.length + 2)],
  type: DASHES[index % DASHES.length],
})

export function trendCurves({ points, regions }: Trend, measure: TrendMeasure): Curve[] {
  const curve = (name: string, valueOf: (point: Trend['points'][number]) => number | null) => ({
    name,
    points: points.map((point): [number, number] => [point.x, valueOf(point) ?? NaN]),
  })
  const key = measure === 'rise' ? 'riseK' : 'maxC'
  return [
    curve(measure === 'rise' ? 'Largest rise' : 'Hottest point', (point) => point[key]),
    ...(measure === 'rise' ? [] : [curve('Ambient', ({ ambientC }) => ambientC)]),
    ...regions.flatMap(({ name, ambient }, at) =>
      ambient ? [] : curve(name, (point) => point.regions[at][key]),
    ),
  ]
}

/** With some room above and below, and wide enough that noise does not look like a trend. */
export function spanOfCurves(curves: Curve[], least: number): Span {
  const values = curves.flatMap(({ points }) => points.map(([, y]) => y)).filter(Number.isFinite)
  const [low, high] = extremes(values.length > 0 ? values : [0])
  const room = Math.max(0.06 * (high - low), (least - (high - low)) / 2)
  return [low - room, high + room]
}

/** Up to this many points, each is marked. */
const FEW_POINTS = 40

export function curvesOption(curves: Curve[], palette: Palette): EChartsOption {
  const series = curves.map(({ points }, at): LineSeriesOption => {
    const look = lookOf(at, palette)
    return {
      ...{ type: 'line', data: points, silent: true, color: look.color },
      ...{ symbol: points.length <= FEW_POINTS ? 'circle' : 'none', symbolSize: 5 },
      lineStyle: { ...look, width: 1.75 },
    }
  })
  return { series }
}
