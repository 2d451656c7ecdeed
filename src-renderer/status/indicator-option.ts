import type { EChartsOption } from 'echarts'
import { LEVEL_COLOURS } from '../../src-main/api/constants.ts'
import type { IndicatorTrend } from '../api/types.ts'
import { lineSeries } from '../charts/curve.ts'
import { extremes, type Axis } from '../charts/scale.ts'
import type { Palette } from '../shell/palettes.ts'
import { lookOfLevel, trendOption, valueAxis, type Mark } from '../trend/trend-option.ts'

export type TrendPoint = IndicatorTrend['points'][number]

/** Mild, moderate and fault, so that their lines differ by more than colour. */
export const LIMIT_DASHES = [
  [2, 3],
  [7, 4],
  [14, 3],
]

/** A temperature's zero is arbitrary, so its axis neither starts there nor is logarithmic. */
export const isTemperature = (unit: string) => unit === '°C' || unit === 'K'

/** It reaches the next limit up. Any further, and a far one would flatten the trend. */
export function indicatorAxis(points: TrendPoint[], unit: string, log: boolean): Axis {
  const values = points.flatMap(({ value, baseline }) => [value, baseline ?? value])
  const highest = extremes(values)[1]
  const limits = points.at(-1)!.limits.filter((limit) => limit !== null)
  const passed = limits.filter((limit) => limit < highest).length
  const shown = [...values, ...limits.slice(0, passed + 1)]
  if (!isTemperature(unit)) return valueAxis(unit, shown, log)
  const [least, most] = extremes(shown)
  const room = Math.max(2, 0.12 * (most - least))
  return { title: unit, kind: 'linear', span: [least - room, most + room] }
}

export const markOf = ({ x, value, level }: TrendPoint, at: number, y: Axis): Mark => ({
  at,
  x,
  y: Math.max(value, y.span[0]),
  look: lookOfLevel(level),
  own: false,
})

/** The readings, over the baseline and limits that each was judged by. `edges` are the time axis's ends. */
export function indicatorOption(
  points: TrendPoint[],
  plot: { marks: Mark[]; edges: number[]; palette: Palette; describe(at: number): string },
): EChartsOption {
  const { marks, edges, palette } = plot
  const { series, tooltip } = trendOption(marks, plot)
  // They run on to the edge, so that those of a single reading show too.
  const extended = [
    ...(points.length === 1 ? [{ ...points[0], x: edges[0] }] : []),
    ...points,
    { ...points.at(-1)!, x: Math.max(edges[1], points.at(-1)!.x) },
  ]
  function line(of: (point: TrendPoint) => number | null, color: string, type?: number[]) {
    const data = extended.map((point) => [point.x, of(point) ?? NaN])
    return {
      ...lineSeries(data, color),
      silent: true,
      z: 1,
      lineStyle: { color, width: 1.3, type },
    }
  }
  const limits = LIMIT_DASHES.map((dashes, at) =>
    line((point) => point.limits[at], LEVEL_COLOURS[at + 1], dashes),
  )
  const values = lineSeries(
    points.map(({ x, value }) => [x, value]),
    palette.accent,
    1.5,
  )
  const baseline = line((point) => point.baseline, palette.muted)
  return { tooltip, series: [baseline, ...limits, { ...values, z: 1 }, series ?? []].flat() }
}
