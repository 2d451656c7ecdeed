import type { EChartsOption } from 'echarts'
import { figure, unitName } from '../../src-main/api/constants.ts'
import type { WaveformPlot } from '../api/types.ts'
import { tooltipOption } from '../charts/axes.ts'
import { extremes, isWithin, type Axis, type Span } from '../charts/scale.ts'
import { thin } from '../charts/thin.ts'
import type { Palette } from '../shell/palettes.ts'

export interface Curve {
  x: Axis
  y: Axis
  units: [x: string, y: string]
  points: { x: number; y: number }[]
}

export function waveformCurve({ waveform, seconds, unit }: WaveformPlot): Curve {
  const [least, most] = extremes(waveform.map(([, value]) => value))
  const room = 0.08 * (most - least) || 1
  return {
    x: { title: 'Time (s)', kind: 'linear', span: [0, seconds] },
    y: { title: `Waveform (${unitName(unit)})`, kind: 'linear', span: [least - room, most + room] },
    units: ['s', unitName(unit)],
    points: waveform.map(([x, y]) => ({ x, y })),
  }
}

/** The vertical axis fits the lines within `zoom`. */
export function spectrumCurve({ spectrum, unit }: WaveformPlot, zoom: Span | null): Curve {
  const points = spectrum.amplitudes.map((y, line) => ({ x: line * spectrum.stepHz, y }))
  const [, most] = extremes(points.map(({ x, y }) => (!zoom || isWithin(x, zoom) ? y : 0)))
  return {
    x: { title: 'Frequency (Hz)', kind: 'linear', span: [0, points.at(-1)!.x] },
    y: { title: `Peak (${unitName(unit)})`, kind: 'linear', span: [0, 1.08 * most || 1] },
    units: ['Hz', unitName(unit)],
    points,
  }
}

export function curveOption(
  { points, units }: Curve,
  span: Span,
  columns: number,
  palette: Palette,
): EChartsOption {
  const data = thin(points, span, columns).map(({ x, y }) => [x, y])
  const formatter = (hovered: unknown) => {
    const [x, y] = (hovered as { value: number[] }[])[0].value
    return `${figure(y)} ${units[1]} at ${figure(x, 5)} ${units[0]}`
  }
  return {
    series: [
      {
        type: 'line',
        data,
        symbol: 'none',
        emphasis: { disabled: true },
        lineStyle: { color: palette.accent, width: 1 },
      },
    ],
    tooltip: { ...tooltipOption(palette), trigger: 'axis', formatter },
  }
}
