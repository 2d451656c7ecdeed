import type { EChartsOption, LineSeriesOption } from 'echarts'
import type { CurvePoint } from '../api/types.ts'
import { frameOption } from '../charts/axes.ts'
import { extremes, type Span } from '../charts/scale.ts'
import type { Palette } from '../shell/palettes.ts'

export const QUANTITIES = {
  loss: { title: 'Loss (no unit)', factor: 1, validation: 'validationLoss' },
  accuracy: { title: 'Accuracy (%)', factor: 100, validation: 'validationAccuracy' },
} as const

export type Quantity = keyof typeof QUANTITIES

/** For each fold, a dashed line for what it learns from and a solid one for what is held back. */
export function learningOption(
  curves: CurvePoint[],
  quantity: Quantity,
  palette: Palette,
): EChartsOption {
  const { factor, validation } = QUANTITIES[quantity]
  const lines = [...Map.groupBy(curves, ({ fold }) => fold).values()].flatMap((points) =>
    [quantity, validation].map((key) => ({
      heldBack: key === validation,
      data: points.flatMap((point) =>
        point[key] === null ? [] : [[point.epoch, factor * point[key]]],
      ),
    })),
  )
  const series = lines.map(({ heldBack, data }): LineSeriesOption => ({
    ...{ type: 'line', data, symbol: 'none', silent: true, clip: false },
    lineStyle: heldBack
      ? { color: palette.accent, width: 2 }
      : { color: palette.second, width: 1.5, type: 'dashed' },
  }))
  const [, lastEpoch] = extremes([1, ...curves.map(({ epoch }) => epoch)])
  const values = extremes(lines.flatMap(({ data }) => data.map(([, value]) => value)))
  return { ...curveFrame(quantity, lastEpoch, values, palette), series }
}

export function curveFrame(
  quantity: Quantity,
  lastEpoch: number,
  [least, most]: Span,
  palette: Palette,
) {
  const span: Span =
    quantity === 'accuracy' ? [least >= 50 ? 50 : 0, 100] : [0, most > 0 ? 1.05 * most : 1]
  return frameOption(
    { title: 'Passes through the data (epochs)', kind: 'linear', span: [0, lastEpoch] },
    { title: QUANTITIES[quantity].title, kind: 'linear', span },
    palette,
  )
}
