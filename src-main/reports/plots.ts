import { LineChart } from 'echarts/charts'
import { GridComponent, MarkLineComponent } from 'echarts/components'
import { init, use } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import type { Content } from 'pdfmake'
import { LEVEL_COLOURS } from '../vocabulary.ts'
import type { Plot } from './content.ts'
import { COLOURS, remark, subheading, TEXT_WIDTH, together } from './style.ts'
import { figure } from './wording.ts'

use([LineChart, GridComponent, MarkLineComponent, SVGRenderer])

/** In points. */
const HEIGHT = 130
const GRID = { left: 52, right: 66, top: 6, bottom: 30 }
const LABEL_SIZE = 7.5
/** The marks are named in rows above the plot. */
const MARK_ROWS = { most: 3, height: 9, letterWidth: 3.9 }

interface Pen {
  color: string
  dash?: [length: number, space: number]
}

/** None is a level's colour. They differ in their dashes too, for a printer without colour. */
const PENS: Pen[] = [
  { color: COLOURS.accent },
  { color: '#7b4fa6', dash: [4, 1.5] },
  { color: '#0f8c9e', dash: [1.5, 1.5] },
  { color: COLOURS.text, dash: [8, 2] },
]
export const MOST_LINES = PENS.length

/** Up to this many, each measurement has a dot. */
const MOST_DOTS = 60
/** Limits closer than this share of a straight scale would have their names on top of each other. */
const LEAST_GAP = 0.08
/** A log scale makes room for them only where the values span this ratio. */
const LEAST_LOG_SPAN = 10

const DATE_LABELS = {
  year: '{d} {MMM} {yyyy}',
  month: '{d} {MMM} {yyyy}',
  day: '{d} {MMM}',
  hour: '{HH}:{mm}',
  minute: '{HH}:{mm}',
}

export const plotBlock = (plot: Plot, ...above: Content[]): Content =>
  together(subheading(plot.title), ...above, legend(plot), drawing(plot), remark(plot.caption))

const penOf = ({ faint }: Plot['lines'][number], at: number): Pen =>
  faint ? { color: COLOURS.faint } : PENS[at]

/** It is set as the page's own text, so that a sensor's name wraps, and gets the font that it needs. */
function legend({ lines }: Plot): Content {
  const width = (TEXT_WIDTH - GRID.left) / Math.max(lines.length, 3)
  const entries = lines.flatMap((line, at) => {
    if (!line.name) return []
    const { color, dash } = penOf(line, at)
    const stroke = { x1: 0, y1: 5, x2: 18, y2: 5, lineWidth: 1.2, lineColor: color }
    const dashed = dash && { dash: { length: dash[0], space: dash[1] } }
    return [
      { canvas: [{ type: 'line' as const, ...stroke, ...dashed }], width: 22 },
      { text: line.name, width: width - 22, fontSize: 8, marginRight: 6 },
    ]
  })
  return entries.length > 0 ? { columns: entries, marginLeft: GRID.left } : []
}

/** Drawn as SVG, so that it stays vector in the PDF and its text can be selected. */
function drawing(plot: Plot): Content {
  const right = plot.x.kind === 'frequency' ? 16 : GRID.right
  const marks = placeMarks(plot, TEXT_WIDTH - GRID.left - right)
  const above = MARK_ROWS.height * (1 + Math.max(-1, ...marks.map(({ row }) => row)))
  const height = above + HEIGHT
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: TEXT_WIDTH, height })
  const { scale, limits, shareOf } = verticalOf(plot)
  const drops = labelDrops(limits.map((limit) => shareOf(latestOf(limit))))
  chart.setOption({
    animation: false,
    grid: { ...GRID, right, top: GRID.top + above, outerBoundsMode: 'none' },
    xAxis: horizontalOf(plot),
    yAxis: scale,
    series: [
      ...limits.map((limit, at) => limitLine(plot, limit, drops[at])),
      ...plot.lines.map((line, at) => seriesOf(plot, line, at)),
      { type: 'line', markLine: { symbol: 'none', z: 1, precision: 9, data: marks.map(markLine) } },
    ],
  })
  const svg = chart.renderToSVGString()
  chart.dispose()
  return { svg, width: TEXT_WIDTH }
}

function seriesOf({ x }: Plot, line: Plot['lines'][number], at: number) {
  const { points, faint } = line
  const pen = penOf(line, at)
  const isSpectrum = x.kind === 'frequency'
  return {
    type: 'line',
    data: points,
    color: pen.color,
    z: faint ? 2 : 3,
    symbol: 'circle',
    symbolSize: 3,
    showSymbol: !isSpectrum && !faint && points.length <= MOST_DOTS,
    lineStyle: { type: pen.dash ?? 'solid', width: isSpectrum ? 0.6 : 0.9 },
  }
}

function axis(name: string, nameGap: number, formatter: unknown) {
  return {
    type: 'value',
    name,
    nameGap,
    nameLocation: 'middle',
    nameMoveOverlap: false,
    nameTextStyle: { fontSize: 8, color: COLOURS.muted },
    axisLabel: { fontSize: LABEL_SIZE, color: COLOURS.muted, hideOverlap: true, formatter },
    axisLine: { show: true, onZero: false, lineStyle: { color: COLOURS.faint, width: 0.5 } },
    axisTick: { show: false },
    splitLine: { show: true, lineStyle: { color: COLOURS.rule, width: 0.4 } },
  }
}

const tickText = (value: number) => figure(value, 6)

function horizontalOf({ x: { kind, title, range } }: Plot) {
  const [min, max] = range
  if (kind === 'date') return { ...axis(title, 19, DATE_LABELS), type: 'time', min, max }
  const plain = axis(title, 19, tickText)
  const axisLabel = { ...plain.axisLabel, showMaxLabel: Number(figure(max, 2)) === max }
  return { ...plain, axisLabel, min, max, minInterval: Number(kind === 'order') }
}

const latestOf = ({ points }: Plot['limits'][number]) => points.at(-1)![1]

/** It shows the limits that have been passed, and the next. */
function verticalOf({ y, lines, limits: all }: Plot) {
  const values = lines.flatMap(({ points }) => points.map(([, value]) => value))
  const [least, most] = [Math.min(...values), Math.max(...values)]
  const passed = all.filter((_, at) => at === 0 || latestOf(all[at - 1]) < most)
  // One that the next has come down to is never the level of a reading.
  const limits = passed.filter(
    (limit, at) => at === passed.length - 1 || latestOf(limit) < latestOf(passed[at + 1]),
  )
  const heights = limits.map(latestOf)
  // While a baseline is new its limits are wide, and may run off the top.
  const usual = limits.map(
    ({ points }) => points.toSorted((a, b) => a[1] - b[1])[points.length >> 1][1],
  )
  const top = Math.max(most, ...heights, ...usual)
  const plain = axis(y.title, 38, tickText)
  const isCrowded = heights.slice(1).some((height, at) => height - heights[at] < LEAST_GAP * top)
  if (least > 0 && isCrowded && most > LEAST_LOG_SPAN * least) {
    const min = 10 ** Math.floor(Math.log10(Math.min(least, ...heights)))
    const name = `${y.title}\non a log scale`
    const max = roundedUp(top)
    const shareOf = (value: number) => Math.log(value / min) / Math.log(max / min)
    const axisLabel = { ...plain.axisLabel, showMaxLabel: false }
    return {
      scale: { ...plain, axisLabel, type: 'log', name, nameGap: 30, min, max },
      limits,
      shareOf,
    }
  }
  const max = limits.length > 0 && top > 0 ? roundedUp(top) : undefined
  const axisLabel = { ...plain.axisLabel, showMaxLabel: max === undefined }
  return {
    scale: { ...plain, axisLabel, max, splitNumber: 4 },
    limits,
    shareOf: (value: number) => value / (max ?? top),
  }
}

const roundedUp = (top: number) => Number(figure(1.15 * top, 2))

/** How far down each limit's name goes, in points, to clear the one above. `shares` are of the scale. */
function labelDrops(shares: number[]): number[] {
  let above = Infinity
  return shares
    .toReversed()
    .map((share) => {
      const height = share * (HEIGHT - GRID.top - GRID.bottom)
      above = Math.min(height, above - LABEL_SIZE - 1)
      return height - above
    })
    .reverse()
}

/** It runs on to the plot's edge, where its latest value is written. */
const limitLine = ({ x }: Plot, limit: Plot['limits'][number], drop: number) => ({
  type: 'line',
  data: [...limit.points, [x.range[1], latestOf(limit)]],
  z: 1,
  showSymbol: false,
  lineStyle: { color: LEVEL_COLOURS[limit.level], width: 0.9, type: [4, 2] },
  endLabel: {
    show: true,
    formatter: () => `${limit.name} ${figure(latestOf(limit))}`,
    fontSize: LABEL_SIZE,
    color: COLOURS.text,
    distance: 3,
    offset: [0, drop],
  },
})

/** Each name takes the lowest row with room for it. One with no room has the row −1. */
function placeMarks({ marks, x: { range } }: Plot, width: number) {
  const rows = Array.from({ length: MARK_ROWS.most }, (): [number, number][] => [])
  return marks.map((mark) => {
    const middle = (width * (mark.x - range[0])) / (range[1] - range[0])
    const half = (MARK_ROWS.letterWidth * (mark.label.length + 1)) / 2
    const [left, right] = [middle - half, middle + half]
    const row = rows.findIndex((taken) => taken.every(([from, to]) => to < left || from > right))
    rows[row]?.push([left, right])
    return { ...mark, row }
  })
}

const markLine = ({ label, x, row }: ReturnType<typeof placeMarks>[number]) => ({
  xAxis: x,
  lineStyle: { color: COLOURS.warning, width: 0.5, type: [1.5, 2] },
  label: {
    show: row >= 0,
    formatter: () => label,
    distance: 2 + row * MARK_ROWS.height,
    fontSize: 7,
    color: COLOURS.warning,
  },
})
