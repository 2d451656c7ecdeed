import { FEWEST_TESTED } from '../../vocabulary.ts'
import type { SplitKind } from './splits.ts'

const FEW_TESTED = 30

const HOW: Record<SplitKind, string> = {
  machine: 'whole machines, each in turn',
  group: 'whole groups',
  time: 'blocks of time',
  record: 'runs of records',
  'within-record': 'other parts of the same records',
}

const SHOWS: Record<SplitKind, string> = {
  machine: 'It shows how the model does on a like machine that it has never seen.',
  group: 'It shows how the model does on a group that it has not seen.',
  time: 'It shows how the model does on this machine at other times, not on another machine.',
  record: 'It shows how the model does on more records like these, not on another machine.',
  'within-record':
    'Some classes have a single record, so it shows only that the model knows that record again.',
}

/** What a run's score shows, which is no more than its weakest split allows. */
export function scoreMeaning(run: {
  splits: SplitKind[]
  tested: number
  /** Most of the labels came from clustering. */
  clustered: boolean
  simulated: boolean
}): string {
  const how = new Intl.ListFormat('en-GB').format(run.splits.map((kind) => HOW[kind]))
  const scored = [
    `Scored on ${run.tested} measurements that played no part in training, held out as ${how}.`,
    SHOWS[run.splits.at(-1)!],
    run.tested < FEW_TESTED && 'That is too few for the score to be precise.',
  ]
  return [
    ...(run.tested < FEWEST_TESTED ? [`The test held out ${how}.`] : scored),
    run.clustered &&
      'The labels come from clustering the vibration level, so agreeing with them is not proof of the machine’s health.',
    run.simulated && 'The data is simulated.',
  ]
    .filter(Boolean)
    .join(' ')
}
