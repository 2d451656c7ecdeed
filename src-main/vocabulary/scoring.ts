import type { Method } from './learning.ts'

/** A share of fewer test measurements than this says nothing, and is not shown as a score. */
export const FEWEST_TESTED = 10

/** Without folds, one part in this many is held out for the test. */
export const HOLD_OUT_FOLDS = 5

export const UNSCORED = 'cannot be scored yet'

interface Trial {
  perClass: { tested: number }[]
}

export interface ScoredRun {
  classCounts: number[]
  results: (Trial & { foldAccuracies: number[] })[]
  machines?: unknown[]
  meaning: string
}

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0)

/** A class's lone record is tested in stretches, which are still one measurement. */
export const measurementsTested = ({ perClass }: Trial, classCounts: number[]) =>
  total(perClass.map(({ tested }, label) => Math.min(tested, classCounts[label])))

const tooFew = (tested: number) =>
  `it was tested on ${tested} measurement${tested === 1 ? '' : 's'}, and a score takes ${FEWEST_TESTED}`

/** Why a run's scores are not shown, and what it would take. Null where they are. */
export function whyUnscored({ results: [result], classCounts, machines }: ScoredRun) {
  const tested = measurementsTested(result, classCounts)
  if (tested >= FEWEST_TESTED) return null
  const [labelled, missing] = [total(classCounts), FEWEST_TESTED - tested]
  const why = `The model ${UNSCORED}: ${tooFew(tested)}.`
  if (machines || result.foldAccuracies.length > 1) return `${why} Label ${missing} more.`
  const more = Math.max(HOLD_OUT_FOLDS * missing, HOLD_OUT_FOLDS * FEWEST_TESTED - labelled)
  const inFolds = labelled >= FEWEST_TESTED ? '' : `${FEWEST_TESTED - labelled} more and `
  return `${why} Label about ${more} more, or ${inFolds}train with five folds, which tests each in turn.`
}

export const meaningOfRun = (run: ScoredRun) =>
  [whyUnscored(run), run.meaning].filter(Boolean).join(' ')

/** The same of an experiment, which tests every measurement in turn. */
export function whyUncompared(outcome: { tested?: number; variants: Trial[] }) {
  const tested = outcome.tested ?? total(outcome.variants[0].perClass.map((one) => one.tested))
  if (tested >= FEWEST_TESTED) return null
  return `The experiment ${UNSCORED}: ${tooFew(tested)}. Label ${FEWEST_TESTED - tested} more.`
}

interface HeldOutMachine {
  labelled: number
  accuracy: Partial<Record<Method, number>> | null
}

/** Why a shared model has no accuracy on one of its machines. Null where it has. */
export function whyUnscoredOn({ labelled, accuracy }: HeldOutMachine): string | null {
  if (!accuracy) return 'never tested'
  return labelled < FEWEST_TESTED ? `${UNSCORED} (label ${FEWEST_TESTED - labelled} more)` : null
}
