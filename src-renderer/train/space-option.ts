import type { EChartsOption, ScatterSeriesOption } from 'echarts'
import type { Run } from '../api/types.ts'
import { frameOption, tooltipOption } from '../charts/axes.ts'
import { extremes, type Span } from '../charts/scale.ts'
import { SHAPES, type Shape } from '../charts/shapes.ts'
import type { Palette } from '../shell/palettes.ts'

export type SpacePoints = NonNullable<NonNullable<Run['outcome']>['space']>

const MARK_SHAPES: Shape[] = ['circle', 'triangle', 'diamond', 'rect', 'cross']

/** Of middling lightness, so that they show on both themes. */
const MARK_COLOURS = ['#3d8be0', '#e08a1e', '#2fa877', '#d9567f', '#9672dc', '#8c9430']

/** Five shapes and six colours give thirty classes a mark of their own. */
export const markOf = (label: number) => ({
  shape: MARK_SHAPES[label % MARK_SHAPES.length],
  colour: MARK_COLOURS[label % MARK_COLOURS.length],
})

/** Two classes have a single common axis, so their points are then spread upward in turn. */
export function spaceOption(points: SpacePoints, names: string[], palette: Palette): EChartsOption {
  const isLine = points.every(({ y }) => y === 0)
  const series = [...Map.groupBy(points, ({ label }) => label)].map(([label, own]) => {
    const { shape, colour } = markOf(label)
    return {
      ...{ type: 'scatter', name: names[label], symbol: `path://${SHAPES[shape]}`, symbolSize: 7 },
      itemStyle: { color: colour, opacity: 0.75 },
      data: own.map(({ x, y }, at) => [x, isLine ? at + 1 : y]),
    } satisfies ScatterSeriesOption
  })
  const spanOf = (axis: number): Span => {
    const [least, most] = extremes(series.flatMap(({ data }) => data.map((point) => point[axis])))
    const margin = 0.06 * (most - least) || 1
    return [least - margin, most + margin]
  }
  const vertical = isLine ? 'Stretch number' : 'Second axis (no unit)'
  return {
    ...frameOption(
      { title: 'First axis (no unit)', kind: 'linear', span: spanOf(0) },
      { title: vertical, kind: 'linear', span: spanOf(1) },
      palette,
    ),
    tooltip: {
      ...tooltipOption(palette),
      formatter: (point) => (Array.isArray(point) ? '' : (point.seriesName ?? '')),
    },
    series,
  }
}
