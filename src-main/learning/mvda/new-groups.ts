import { indexOfLargest, mean, range, smallest } from '../../signal/statistics.ts'
import { groupedClasses, labelledRows, type Example, type Task } from '../training/dataset.ts'
import { applyLinear } from '../training/discriminant.ts'
import { allBut, splitExamples } from '../training/splits.ts'
import { thinned } from './algebra.ts'
import { fitNamedHead, seenAsRecorded } from './heads.ts'
import { viewOf, type HeadName, type MvdaLayout } from './views.ts'

const FOLDS = 3

/** Choosing between heads needs no more of a record than this. */
const MOST_WINDOWS = 12

/** Fault orders hold for any bearing, so a spectrum must beat them by this much over a few groups. */
const ORDERS_LEAD = 0.15

/**
 * Finds which views carry over to a group that was not learned, by holding out each third of the
 * groups in turn. `orders` is the head for fault-order evidence, where there is any.
 */
export function chooseForNewGroups(
  task: Task,
  examples: Example[],
  orders: HeadName | undefined,
): MvdaLayout['newGroups'] {
  const grouped = groupedClasses(examples)
  if (grouped.size === 0) return orders ? { by: 'orders', accuracy: null } : null
  const brief = examples.map((one) => ({ ...one, rows: thinned(one.rows, MOST_WINDOWS) }))
  const split = splitExamples(brief, FOLDS, false)
  const heads: HeadName[] = ['shape', 'spectrum', ...(orders ? [orders] : [])]
  const marks = heads.map((): number[] => [])
  for (const fold of split.folds) {
    const tested = fold.filter(({ label }) => grouped.has(label))
    if (tested.length === 0) continue
    const labelled = labelledRows(allBut(split, fold))
    const spectra = seenAsRecorded(task, labelled, 'spectrum')
    heads.forEach((head, at) => {
      const seen = head === orders ? seenAsRecorded(task, labelled, head) : spectra
      const views = seen.sensors.length > 0 ? fitNamedHead(task, head, seen).views : []
      marks[at].push(...tested.map((one) => Number(answerOf(views, one, task) === one.label)))
    })
  }
  const accuracies = marks.map(mean)
  const best = indexOfLargest(
    accuracies.map((share, at) => share + (heads[at] === orders ? ORDERS_LEAD : 0)),
  )
  return { by: (['shape', 'spectrum', 'orders'] as const)[best], accuracy: accuracies[best] }
}

/** The class with the best worst margin, over all of a measurement's windows. */
function answerOf(views: ReturnType<typeof fitNamedHead>['views'], { rows }: Example, task: Task) {
  const classes = range(task.classes.length)
  const margins = new Float64Array(classes.length ** 2)
  for (const { head, sensor, toCommon, toMargins } of views) {
    for (const own of rows.map((row) => viewOf(head, task.sensors[sensor], row[sensor]))) {
      if (own)
        applyLinear(toMargins, applyLinear(toCommon, own)).forEach(
          (margin, at) => (margins[at] += margin),
        )
    }
  }
  const worst = (label: number) =>
    smallest(
      classes.flatMap((other) => (other === label ? [] : margins[label * classes.length + other])),
    )
  return indexOfLargest(classes.map(worst))
}
