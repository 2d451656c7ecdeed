import type { EChartsOption } from 'echarts'
import { figure } from '../../src-main/api/constants.ts'
import type { Palette } from '../shell/palettes.ts'
import { isWithin, type Axis, type Span } from './scale.ts'

export const FONT = "'Inter Variable', system-ui, sans-serif"

/** In pixels, and fixed, so that what is laid over a plot can be placed without asking ECharts. */
export const MARGIN = { left: 58, right: 24, top: 10, bottom: 44 }

const DATE_LABELS = { month: '{d} {MMM}', day: '{d} {MMM}', year: '{d} {MMM} {yyyy}' }

/** As many round values as a logarithmic axis has room for. */
export function logTicks(span: Span): number[] {
  const [first, last] = span.map((end) => Math.floor(Math.log10(end)))
  const decades = Array.from({ length: last - first + 1 }, (_, at) => 10 ** (first + at))
  const ticksAt = (steps: number[]) =>
    decades
      .flatMap((decade) => steps.map((step) => Number(figure(step * decade))))
      .filter((tick) => isWithin(tick, span))
  const fine = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]
  return [fine, [1, 2, 5]].map(ticksAt).find((ticks) => ticks.length <= 9) ?? ticksAt([1])
}

function axisOption({ title, kind, span }: Axis, palette: Palette, nameGap: number) {
  const customValues = kind === 'log' ? logTicks(span) : undefined
  return {
    type: { linear: 'value', count: 'value', log: 'log', date: 'time' }[kind],
    ...{ min: span[0], max: span[1], minInterval: kind === 'count' ? 1 : undefined },
    ...{ name: title, nameLocation: 'middle', nameGap, nameMoveOverlap: false },
    nameTextStyle: { color: palette.muted, fontSize: 11 },
    axisLine: { show: true, onZero: false, lineStyle: { color: palette.edge } },
    axisTick: { show: false, customValues },
    splitLine: { show: true, showMaxLine: kind === 'log', lineStyle: { color: palette.line } },
    axisLabel: {
      ...{ color: palette.muted, fontSize: 11, hideOverlap: true, customValues },
      // The ends are seldom round numbers.
      ...(kind !== 'log' && {
        showMinLabel: span[0] === 0 || span[1] === 100,
        showMaxLabel: span[1] === 100,
      }),
      formatter: kind === 'date' ? DATE_LABELS : (value: number) => figure(value, 7),
    },
  }
}

/** What every plot shares; a plot adds its series. */
export function frameOption(x: Axis, y: Axis, palette: Palette, gutter = 0): EChartsOption {
  return {
    animation: false,
    textStyle: { fontFamily: FONT },
    grid: { ...MARGIN, right: MARGIN.right + gutter, outerBoundsMode: 'none' },
    xAxis: axisOption(x, palette, 27),
    yAxis: { ...axisOption(y, palette, 44), splitNumber: y.span[1] === 100 ? 5 : 4 },
  } as EChartsOption
}

/** Drawn on the canvas, so that nobody's text can become markup. */
export function tooltipOption(palette: Palette) {
  return {
    renderMode: 'richText',
    confine: true,
    backgroundColor: palette.raised,
    borderColor: palette.edge,
    textStyle: { color: palette.ink, fontSize: 12, fontFamily: FONT, lineHeight: 17 },
  } as const
}
