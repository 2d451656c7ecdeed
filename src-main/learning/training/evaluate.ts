import { createRandom } from '../../signal/random.ts'
import { loadModel } from '../engine/runtime.ts'
import { isEmpty, withoutSensors, type Row } from '../features/rows.ts'
import type { Calibration } from '../model-card.ts'
import { logitsOf, probabilitiesOf } from '../predict.ts'
import { indexOfLargest, mean } from '../statistics.ts'
import { breakSensors } from './batches.ts'
import { fitTemperature } from './calibration.ts'
import { labelledRows, type Example, type Task } from './dataset.ts'
import type { Fitted } from './fitted.ts'
import { accuracyOf, type Guess } from './scores.ts'

export interface Evaluation {
  calibration: Calibration
  /** Accuracy on the validation part: with every sensor, and with each one gone, on average. */
  merit: number
  guesses: Guess[]
  /** For each sensor: the test part's guesses without it. Empty where it is the only one. */
  guessesWithout: Guess[][]
}

/** A broken sensor is the exception, so doing without one counts for less in the choice. */
const WITHOUT_SHARE = 0.25

/** Calibrates on `validation` and scores on `test`, through the same file that would be saved. */
export async function evaluate(
  { sensors }: Task,
  { encoding, onnx }: Fitted,
  { validation, test }: { validation: Example[]; test: Example[] },
): Promise<Evaluation> {
  const { run, dispose } = await loadModel(onnx)
  const random = createRandom(0)

  async function temperature(change: (row: Row) => Row) {
    const labelled = labelledRows(validation)
    const rows = labelled.map(({ row }) => change(row))
    const labels = labelled.map(({ label }) => label)
    return fitTemperature(
      await logitsOf(run, { encoding, sensors }, rows),
      labels,
      validation.length,
    )
  }

  async function guess(examples: Example[], calibration: Calibration, gone = -1) {
    const left = examples
      .map(({ label, rows }) => ({
        label,
        rows: rows.map((row) => withoutSensors(row, (sensor) => sensor === gone)),
      }))
      .filter(({ rows }) => !isEmpty(rows[0]))
    const model = { encoding, sensors, calibration }
    const shares = await probabilitiesOf(
      run,
      model,
      left.map(({ rows }) => rows),
    )
    return left.map(({ label }, at): Guess => ({ label, answered: indexOfLargest(shares[at]) }))
  }

  async function guessWithoutEach(examples: Example[], calibration: Calibration) {
    const guesses: Guess[][] = []
    for (const gone of sensors.keys()) guesses.push(await guess(examples, calibration, gone))
    return guesses
  }

  try {
    const calibration = {
      complete: await temperature((row) => row),
      partial: await temperature((row) => breakSensors(row, sensors, random)),
    }
    const whole = accuracyOf(await guess(validation, calibration))
    const without = (await guessWithoutEach(validation, calibration)).filter(({ length }) => length)
    const partial = without.length > 0 ? mean(without.map(accuracyOf)) : whole
    return {
      calibration,
      merit: (1 - WITHOUT_SHARE) * whole + WITHOUT_SHARE * partial || 0,
      guesses: await guess(test, calibration),
      guessesWithout: await guessWithoutEach(test, calibration),
    }
  } finally {
    dispose()
  }
}
