import { mean, range, sum } from '../../signal/statistics.ts'

export interface ClassScore {
  precision: number
  recall: number
  f1: number
  /** How many of the tested examples truly have this class. */
  tested: number
}

/** Shares of 1. The macro figures are plain means over the classes that were tested. */
export interface Scores {
  accuracy: number
  macroPrecision: number
  macroRecall: number
  macroF1: number
  perClass: ClassScore[]
  /** [true class][answered class] */
  confusion: number[][]
}

export interface Guess {
  label: number
  answered: number
}

export const accuracyOf = (guesses: Guess[]) =>
  guesses.filter(({ label, answered }) => label === answered).length / guesses.length

export function scoresOf(guesses: Guess[], classes: number): Scores {
  const confusion = range(classes).map(() => range(classes).map(() => 0))
  for (const { label, answered } of guesses) confusion[label][answered]++
  const perClass = confusion.map((row, label): ClassScore => {
    const [right, tested] = [row[label], sum(row)]
    const answered = sum(confusion.map((other) => other[label]))
    return {
      precision: right / answered || 0,
      recall: right / tested || 0,
      f1: (2 * right) / (answered + tested) || 0,
      tested,
    }
  })
  const tested = perClass.filter((score) => score.tested > 0)
  return {
    accuracy: accuracyOf(guesses),
    macroPrecision: mean(tested.map(({ precision }) => precision)),
    macroRecall: mean(tested.map(({ recall }) => recall)),
    macroF1: mean(tested.map(({ f1 }) => f1)),
    perClass,
    confusion,
  }
}
