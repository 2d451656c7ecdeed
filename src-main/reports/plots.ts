import { LineChart, ScatterChart } from 'echarts/charts'
import { GridComponent, LegendComponent } from 'echarts/components'
import { init, use, type EChartsCoreOption } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import type { Content } from 'pdfmake'
import { LEVEL_COLOURS, LEVEL_SYMBOLS, LEVELS } from '../vocabulary.ts'
import type { HealthReport } from './content.ts'
import { COLOURS, TEXT_WIDTH } from './style.ts'
import { unitName } from './wording.ts'

use([LineChart, ScatterChart, GridComponent, LegendComponent, SVGRenderer])

const HEIGHT = 190

export function trendPlot({ trend, plotted }: HealthReport): Content {
  const series = [...LEVELS, { level: null, name: 'Stopped or not graded' }]
    .map(({ level, name }) => ({
      type: 'scatter',
      name,
      symbol: level === null ? 'circle' : LEVEL_SYMBOLS[level],
      symbolSize: trend.points.length > 100 ? 3.5 : 6,
      itemStyle: { color: level === null ? COLOURS.faint : LEVEL_COLOURS[level], opacity: 1 },
      data: trend.points.filter((point) => point.level === level).map(({ x, rms }) => [x, rms]),
    }))
    .filter(({ data }) => data.length > 0)
  const x = axis(trend.axis.title)
  const dates = { type: 'time', axisLabel: { ...x.axisLabel, formatter: DATE_LABELS } }
  return plot({
    xAxis: {
      ...x,
      ...(trend.axis.kind === 'date'
        ? dates
        : { minInterval: Number(trend.axis.kind === 'order') }),
    },
    yAxis: axis(`RMS (${unitName(plotted.unit)})`, 34),
    series,
  })
}

const DATE_LABELS = { year: '{d} {MMM} {yyyy}', month: '{d} {MMM} {yyyy}', day: '{d} {MMM}' }

export function spectrumPlot({ spectra, plotted }: HealthReport): Content {
  const lines = [
    { name: 'Latest', spectrum: spectra.latest, color: COLOURS.accent },
    { name: 'Baseline', spectrum: spectra.baseline, color: COLOURS.faint },
  ]
  return plot({
    xAxis: {
      ...axis('Frequency (Hz)'),
      max: Math.round(spectra.latest!.points.at(-1)![0] + spectra.latest!.stepHz),
    },
    yAxis: axis(`Peak amplitude (${unitName(plotted.unit)})`, 34),
    series: lines
      .filter(({ spectrum }) => spectrum)
      .map(({ name, spectrum, color }) => ({
        ...{ type: 'line', name, color, showSymbol: false, symbol: 'none' },
        lineStyle: { width: 0.5 },
        data: spectrum!.points,
      })),
  })
}

function axis(name: string, nameGap = 20) {
  return {
    ...{ type: 'value', name, nameGap, nameLocation: 'middle' },
    nameTextStyle: { fontSize: 8, color: COLOURS.muted },
    axisLabel: { fontSize: 7.5, color: COLOURS.muted, hideOverlap: true },
    axisLine: { show: true, lineStyle: { color: COLOURS.faint, width: 0.5 } },
    axisTick: { show: false },
    splitLine: { show: true, lineStyle: { color: COLOURS.rule, width: 0.5 } },
  }
}

/** Drawn as SVG, so that it stays vector in the PDF and its text can be selected. */
function plot(option: EChartsCoreOption): Content {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: TEXT_WIDTH, height: HEIGHT })
  chart.setOption({
    animation: false,
    progressive: 0,
    grid: { left: 48, right: 14, top: 20, bottom: 32 },
    legend: {
      top: 0,
      right: 8,
      padding: 2,
      itemWidth: 10,
      itemHeight: 7,
      textStyle: { fontSize: 8 },
    },
    ...option,
  })
  const svg = chart.renderToSVGString()
  chart.dispose()
  return { svg, width: TEXT_WIDTH }
}
