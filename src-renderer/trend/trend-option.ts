import type { EChartsOption, ScatterSeriesOption } from 'echarts'
import { LEVEL_COLOURS, LEVEL_SYMBOLS, LEVELS, type Level } from '../../src-main/api/constants.ts'
import { tooltipOption } from '../charts/axes.ts'
import { extremes, type Axis, type Scales } from '../charts/scale.ts'
import { SHAPES, type Shape } from '../charts/shapes.ts'
import type { Palette } from '../shell/palettes.ts'
import type { Point, Sheet } from './sheet.ts'

/** What a trend is drawn from. */
export type Trend = Pick<Sheet, 'axis' | 'points'> & Partial<Pick<Sheet, 'events'>>

export interface Look {
  name: string
  shape: Shape
  /** Null takes the theme's grey. */
  colour: string | null
}

export const LOOKS: Look[] = [
  ...LEVELS.map(({ level, name }) => ({
    name,
    shape: LEVEL_SYMBOLS[level],
    colour: LEVEL_COLOURS[level],
  })),
  { name: 'No level', shape: 'circle', colour: null },
  { name: 'Stopped', shape: 'pause', colour: null },
  { name: 'Excluded', shape: 'cross', colour: null },
]

const [UNLABELLED, STOPPED, EXCLUDED] = LOOKS.slice(LEVELS.length)

export const lookOfLevel = (level: Level | null) => (level === null ? UNLABELLED : LOOKS[level])

export const lookOf = ({ excluded, stopped, level }: Point): Look =>
  excluded ? EXCLUDED : stopped ? STOPPED : lookOfLevel(level)

export const isOwn = ({ levelOrigin, excluded }: Point) => levelOrigin === 'engineer' && !excluded

export interface Mark {
  /** Its place among the view's points. */
  at: number
  x: number
  y: number
  look: Look
  own: boolean
}

/** It reaches a repair that came after the last measurement. */
export function timeAxis({
  axis,
  points,
  events,
}: {
  axis: Trend['axis']
  points: { x: number }[]
  events?: { x: number }[]
}): Axis {
  const first = points[0]?.x ?? 0
  const last = Math.max(points.at(-1)?.x ?? 0, events?.at(-1)?.x ?? 0)
  const room = 0.015 * (last - first) || (axis.kind === 'date' ? 3_600_000 : 1)
  const kind = ({ date: 'date', elapsed: 'linear', order: 'count' } as const)[axis.kind]
  return { title: axis.title, kind, span: [first - room, last + room] }
}

/** An axis that holds every value with some room to spare. */
export function valueAxis(title: string, values: number[], log: boolean): Axis {
  const positive = values.filter((value) => value > 0)
  const [least, most] = positive.length > 0 ? extremes(positive) : [1, 1]
  if (!log) return { title, kind: 'linear', span: [0, 1.12 * most] }
  const room = Math.max(1.05, (most / least) ** 0.1)
  return { title, kind: 'log', span: [least / room, most * room] }
}

/** A measurement with no value, such as a stop, lies on the bottom edge so that it can be seen. */
export function marksOf(
  points: Point[],
  values: (number | null)[],
  y: Axis,
  places: number[],
): Mark[] {
  return places.map((at) => ({
    at,
    x: points[at].x,
    y: values[at] || y.span[0],
    look: lookOf(points[at]),
    own: isOwn(points[at]),
  }))
}

export function nearestMark(marks: Mark[], [left, top]: [number, number], scales: Scales): Mark {
  const distance = ({ x, y }: Mark) =>
    Math.hypot(scales.x.toPixel(x) - left, scales.y.toPixel(y) - top)
  const distances = marks.map(distance)
  return marks[distances.indexOf(extremes(distances)[0])]
}

function scatter(
  marks: Mark[],
  shape: Shape,
  color: string,
  symbolSize: number,
): ScatterSeriesOption {
  return {
    ...{
      type: 'scatter',
      symbol: `path://${SHAPES[shape]}`,
      symbolSize,
      clip: false,
      progressive: 0,
    },
    itemStyle: { color, opacity: 1 },
    data: marks.map(({ x, y, at }) => [x, y, at]),
  }
}

export function trendOption(
  marks: Mark[],
  plot: { palette: Palette; describe(at: number): string },
): EChartsOption {
  const { palette, describe } = plot
  const groups = LOOKS.flatMap((look) =>
    [false, true].map((own) => ({
      look,
      own,
      shown: marks.filter((mark) => mark.look === look && mark.own === own),
    })),
  ).filter(({ shown }) => shown.length > 0)
  const drawn = marks.length
  const size = drawn > 600 ? 5 : drawn > 100 ? 7 : 9
  const series = groups.flatMap(({ look, own, shown }) => {
    const rare = look === STOPPED || look === EXCLUDED
    const body = scatter(shown, look.shape, look.colour ?? palette.muted, rare ? 8 : size)
    // A larger shape behind, unlike a border, leaves the colour showing where marks crowd.
    return own
      ? [
          { ...scatter(shown, look.shape, palette.ink, size + 5), silent: true, z: 3 },
          { ...body, z: 4 },
        ]
      : [body]
  })
  const formatter = (hovered: unknown) => describe((hovered as { value: number[] }).value[2])
  return { series, tooltip: { ...tooltipOption(palette), formatter } }
}
