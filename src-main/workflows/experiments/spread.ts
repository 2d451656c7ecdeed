import type { CurveBand, Spread, VariantResult } from '../../history/experiments.ts'
import { largest, mean, range, sum } from '../../signal/statistics.ts'
import type { CurvePoint } from '../../learning/training/outcome.ts'
import { figure } from '../../reports/wording.ts'

/** The deviation is the sample's, since a few folds stand for all that could have been cut. */
export function spreadOf(values: number[]): Spread {
  const centre = mean(values)
  const squares = sum(values.map((value) => (value - centre) ** 2))
  return [centre, Math.sqrt(squares / Math.max(1, values.length - 1))]
}

/** A fold that stopped early keeps its last values, so that the band never narrows by losing it. */
export function curveBands(curves: CurvePoint[]): CurveBand[] {
  const folds = [...Map.groupBy(curves, ({ fold }) => fold).values()]
  let epoch = 0
  return range(Math.max(0, largest(folds.map(({ length }) => length)))).map((look) => {
    const points = folds.map((own) => own[look] ?? own.at(-1)!)
    const spread = (key: keyof CurvePoint) => {
      const values = points.flatMap((point) => point[key] ?? [])
      return values.length > 0 ? spreadOf(values) : null
    }
    // Folds differ a little in size, and so in the epochs between two looks.
    const going = folds.filter((own) => look < own.length)
    epoch += mean(going.map((own) => own[look].epoch - (own[look - 1]?.epoch ?? 0)))
    return {
      epoch,
      loss: spread('loss'),
      accuracy: spread('accuracy'),
      validationLoss: spread('validationLoss'),
      validationAccuracy: spread('validationAccuracy'),
    }
  })
}

type Scored = Pick<VariantResult, 'name' | 'accuracy' | 'foldAccuracies'>

/** The first against the best of the others, fold by fold, since both had the same folds. */
export function conclusionOf([usual, ...others]: Scored[]): string {
  const rival = others.reduce((best, other) => (other.accuracy > best.accuracy ? other : best))
  if (rival.accuracy === usual.accuracy) return `${usual.name} and ${rival.name} tied for best.`
  const [ahead, behind] = usual.accuracy > rival.accuracy ? [usual, rival] : [rival, usual]
  const folds = ahead.foldAccuracies.length
  const won = ahead.foldAccuracies.filter((own, fold) => own > behind.foldAccuracies[fold]).length
  const points = figure(100 * (ahead.accuracy - behind.accuracy), 2)
  const lead = `${ahead.name} did best, ${points} percentage points above ${behind.name}.`
  return won === folds
    ? `${lead} It was ahead in each of the ${folds} folds.`
    : `${lead} It was ahead in only ${won} of the ${folds} folds, so the difference may be chance.`
}
