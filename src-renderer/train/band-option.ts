import type { EChartsOption, LineSeriesOption } from 'echarts'
import { clamp, extremes } from '../charts/scale.ts'
import type { Palette } from '../shell/palettes.ts'
import { lookOf } from '../thermal/plots.ts'
import { curveFrame, QUANTITIES, type Quantity } from './curve-option.ts'
import type { Variant } from './types.ts'

/** For each variant, the mean over its folds, in a band of one standard deviation each way. */
export function bandOption(
  variants: Pick<Variant, 'curve'>[],
  { quantity, heldBack }: { quantity: Quantity; heldBack: boolean },
  palette: Palette,
): EChartsOption {
  const { factor, validation } = QUANTITIES[quantity]
  const limits: [number, number] = [0, quantity === 'accuracy' ? 1 : Infinity]
  const bands = variants.map(({ curve }) => {
    const edge = (deviations: number) =>
      curve.flatMap((point) => {
        const spread = point[heldBack ? validation : quantity]
        if (!spread) return []
        return [[point.epoch, factor * clamp(spread[0] + deviations * spread[1], limits)]]
      })
    return { mean: edge(0), outline: [...edge(1), ...edge(-1).reverse()] }
  })
  const series = bands.flatMap(({ mean, outline }, at): LineSeriesOption[] => {
    const look = lookOf(at, palette)
    const line = { type: 'line', symbol: 'none', silent: true } as const
    // The fill under the way back cancels that under the way out, which leaves the band.
    const areaStyle = { color: look.color, opacity: 0.14, origin: 'start' } as const
    return [
      { ...line, data: outline, lineStyle: { width: 0 }, areaStyle },
      { ...line, data: mean, lineStyle: { ...look, width: 2 }, z: 3 },
    ]
  })
  const points = bands.flatMap(({ mean }) => mean)
  const [epochs, values] = [0, 1].map((axis) => extremes(points.map((point) => point[axis])))
  return { ...curveFrame(quantity, Math.max(1, epochs[1]), values, palette), series }
}
