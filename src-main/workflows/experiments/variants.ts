import type { ExperimentOptions } from '../../history/experiments.ts'
import { UserError } from '../../user-error.ts'
import { OPTIMIZERS, type Optimizer, type SensorKind } from '../../vocabulary.ts'

/** One of the ways of training that an experiment compares. */
export interface Variant {
  name: string
  /** Places among the sensors. */
  sensors: number[]
  optimizer: Optimizer
}

/** The kinds of sensor that the network reads. */
export const MODALITIES: Partial<Record<SensorKind, string>> = {
  vibration: 'Vibration',
  sound: 'Sound',
  thermal: 'Thermal',
}

export const OPTIMIZER_NAMES: Record<Optimizer, string> = {
  adam: 'Adam',
  sgd: 'SGD',
  adadelta: 'Adadelta',
}

/** What Millwright does by default comes first. */
export function variantsOf(
  compare: ExperimentOptions['compare'],
  sensors: { name: string; kind: SensorKind }[],
): Variant[] {
  const all = [...sensors.keys()]
  if (compare === 'optimizers') {
    return OPTIMIZERS.map((optimizer) => ({
      name: OPTIMIZER_NAMES[optimizer],
      sensors: all,
      optimizer,
    }))
  }
  if (sensors.length < 2) {
    throw new UserError(
      'There is only one sensor to learn from, so there is no fusion to compare it with.',
      'Import a second sensor’s records, or compare the optimizers.',
    )
  }
  const byModality = Map.groupBy(all, (at) => MODALITIES[sensors[at].kind]!)
  const parts = byModality.size > 1 ? byModality : Map.groupBy(all, (at) => sensors[at].name)
  return [
    { name: 'Fusion', sensors: all, optimizer: 'adam' },
    ...[...parts].map(([name, own]): Variant => ({
      name: `${name} alone`,
      sensors: own,
      optimizer: 'adam',
    })),
  ]
}
