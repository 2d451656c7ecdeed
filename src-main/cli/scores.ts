import type { Api } from '../api/contract.ts'
import { meaningOfRun, whyUncompared, whyUnscored, whyUnscoredOn } from '../vocabulary.ts'

type Outcome = NonNullable<Awaited<ReturnType<Api['training']['train']>>['outcome']>
type Experiment = Awaited<ReturnType<Api['experiments']['run']>>
type Scores = Outcome['results'][number] | Experiment['outcome']['variants'][number]

/** The counts stay. */
const withoutShares = ({ perClass, foldAccuracies }: Scores) => ({
  accuracy: null,
  macroPrecision: null,
  macroRecall: null,
  macroF1: null,
  perClass: perClass.map(({ tested }) => ({ precision: null, recall: null, f1: null, tested })),
  foldAccuracies: foldAccuracies.map(() => null),
})

const withoutAccuracy = <Item>(item: Item) => ({ ...item, accuracy: null })

/** A run's outcome for JSON, where a share of too few measurements is null and `meaning` says why. */
export function outcomeJson(outcome: Outcome) {
  const machines = outcome.machines?.map((one) => (whyUnscoredOn(one) ? withoutAccuracy(one) : one))
  if (!whyUnscored(outcome)) return { ...outcome, machines }
  return {
    ...outcome,
    machines,
    meaning: meaningOfRun(outcome),
    ranking: outcome.ranking?.map(withoutAccuracy),
    results: outcome.results.map((result) => ({
      ...result,
      ...withoutShares(result),
      withoutSensor: result.withoutSensor.map(withoutAccuracy),
      withoutKind: result.withoutKind?.map(withoutAccuracy),
    })),
  }
}

/** The same for an experiment. */
export function experimentJson(experiment: Experiment) {
  const { outcome } = experiment
  const why = whyUncompared(outcome)
  if (!why) return experiment
  const variants = outcome.variants.map((one) => ({
    ...one,
    ...withoutShares(one),
    deviation: null,
  }))
  const meaning = `${why} ${outcome.meaning}`
  return { ...experiment, outcome: { ...outcome, variants, conclusion: why, meaning } }
}
