import { createRandom } from '../../signal/random.ts'
import { exceptionsFor, type Exception } from '../exceptions.ts'
import { isEmpty, withoutSensors, type Row } from '../features/rows.ts'
import type { Calibration } from '../model-card.ts'
import { logitsOf, probabilitiesOf, type RunNetwork } from '../predict.ts'
import { indexOfLargest, mean } from '../../signal/statistics.ts'
import { withModel } from '../with-model.ts'
import { breakSensors } from './batches.ts'
import { fitTemperature } from './calibration.ts'
import { labelledRows, type Example, type Task } from './dataset.ts'
import type { Fitted } from './fitted.ts'
import { accuracyOf, type Guess } from './scores.ts'

/** The places of some sensors that are taken away. */
export type Absence = number[]

/** How a model did on some measurements. */
export interface Trial {
  guesses: Guess[]
  /** For each absence: the guesses without those sensors. Empty where that leaves none. */
  guessesWithout: Guess[][]
}

export const eachSensor = ({ sensors }: Task): Absence[] => sensors.map((_, sensor) => [sensor])

export const eachKind = ({ sensors }: Task): Absence[] => [
  ...Map.groupBy(sensors.keys(), (sensor) => sensors[sensor].kind).values(),
]

/** A broken sensor is the exception, so doing without one counts for less in a choice. */
const WITHOUT_SHARE = 0.25

/** Accuracy with every sensor, and with each one gone, in one figure. */
export function meritOf({ guesses, guessesWithout }: Trial): number {
  const without = guessesWithout.filter(({ length }) => length > 0)
  const whole = accuracyOf(guesses) || 0
  if (without.length === 0) return whole
  return (1 - WITHOUT_SHARE) * whole + WITHOUT_SHARE * mean(without.map(accuracyOf))
}

export function calibrate({ sensors }: Task, { encoding, onnx }: Fitted, validation: Example[]) {
  const labelled = labelledRows(validation)
  const labels = labelled.map(({ label }) => label)
  const random = createRandom(0)
  return withModel(onnx, async (run): Promise<Calibration> => {
    const temperature = async (rows: Row[]) =>
      fitTemperature(await logitsOf(run, { encoding, sensors }, rows), labels, validation.length)
    return {
      complete: await temperature(labelled.map(({ row }) => row)),
      partial: await temperature(labelled.map(({ row }) => breakSensors(row, sensors, random))),
    }
  })
}

/** Tries the model through its ONNX file, by the same path that assessing takes. */
export function tryModel(
  { sensors }: Task,
  { encoding, onnx }: Fitted,
  calibration: Calibration,
  examples: Example[],
  absences: Absence[] = [],
) {
  async function guess(run: RunNetwork, gone: Absence) {
    const left = examples
      .map(({ label, rows }) => ({
        label,
        rows: rows.map((row) => withoutSensors(row, (sensor) => gone.includes(sensor))),
      }))
      .filter(({ rows }) => !isEmpty(rows[0]))
    const measurements = left.map(({ rows }) => rows)
    const shares = await probabilitiesOf(run, { encoding, sensors, calibration }, measurements)
    return left.map(({ label }, at): Guess => ({ label, answered: indexOfLargest(shares[at]) }))
  }

  return withModel(onnx, async (run): Promise<Trial> => {
    // A kind with one sensor is the same absence twice.
    const tried = new Map<string, Guess[]>()
    for (const gone of absences)
      if (!tried.has(`${gone}`)) tried.set(`${gone}`, await guess(run, gone))
    const guessesWithout = absences.map((gone) => tried.get(`${gone}`)!)
    return { guesses: await guess(run, []), guessesWithout }
  })
}

/** What a model must keep beside its ONNX file to give back every label of the engineer's. */
export async function exceptionsOf(
  task: Task,
  model: Fitted & { calibration: Calibration },
  examples: Example[],
): Promise<Exception[]> {
  const corrections = examples.filter(({ corrected }) => corrected)
  if (corrections.length === 0) return []
  const { guesses } = await tryModel(task, model, model.calibration, corrections)
  const missed = corrections.filter(({ label }, at) => guesses[at].answered !== label)
  return exceptionsFor(task.sensors, missed, examples)
}
