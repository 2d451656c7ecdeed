import type { SharingMachine, TrainingOutcome } from '../../learning/training/outcome.ts'
import { className, percent } from '../../reports/wording.ts'
import { FEWEST_TESTED, UNSCORED } from '../../vocabulary.ts'

type Shared = TrainingOutcome & { machines: SharingMachine[] }

/** What a shared model's score shows for the machine that is marked as `own`, which comes first. */
export function sharedMeaning(outcome: Shared, unknownUnit: boolean): string {
  const { machines, classes, meaning } = outcome
  const lone = classes.filter(
    (name) => machines.filter((machine) => machine.classes.includes(name)).length === 1,
  )
  return [
    `This model is shared by ${machines.length} machines.`,
    onThisMachine(outcome),
    meaning,
    lone.length > 0 &&
      `Only one machine has ${lone.map(className).join(', ')}, so nothing shows that the model finds that on another.`,
    unknownUnit && 'A sensor’s unit is unknown: the model needs the same scale on every machine.',
  ]
    .filter(Boolean)
    .join(' ')
}

function onThisMachine({ machines, results }: Shared): string {
  const { accuracy, labelled } = machines.find(({ own }) => own)!
  if (accuracy && labelled < FEWEST_TESTED) {
    return `On this one it ${UNSCORED}: that takes ${FEWEST_TESTED - labelled} more of its own measurements labelled.`
  }
  if (accuracy) {
    const scores = results.map(({ method }) => `${percent(accuracy[method]!)} (${method})`)
    return `On this one, having learned from the others only, its accuracy was ${scores.join(' or ')}.`
  }
  const why = labelled > 0 ? 'as the others alone have only one class' : 'which had no labels'
  return `It was never tested on this machine, ${why}: the scores are from the others.`
}
