import type { Content } from 'pdfmake'
import { LEVELS } from '../vocabulary.ts'
import type { HealthReport, ModelQuality } from './content.ts'
import { figureColumns, heading, levelCell, NONE, remark, table, together } from './style.ts'
import { clipped, day, percent, shareText } from './wording.ts'

/** Beyond this many classes a confusion matrix no longer fits across the page. */
const MOST_IN_MATRIX = 6

export const qualitySection = ({ models }: HealthReport): Content => models.map(modelQuality)

export function levelKey(actions: string[]): Content {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions()
  const rows = LEVELS.map(({ level }) => [levelCell(level), actions[level]])
  return together(
    heading('What the levels mean'),
    table([['Level', 52], ['Action']], rows),
    remark(
      `Each sensor is judged on its own readings, and the asset has the level of its worst. Times are local (${timeZone}).`,
    ),
  )
}

function modelQuality(model: ModelQuality): Content {
  const { target, method, trainedAt, sensors, classCounts, meaning, results, isUnscored } = model
  const own = results.find((result) => result.method === method)!
  const learned = classCounts.reduce((total, count) => total + count)
  const scores = results.map((result) => [
    {
      text: `${result.method}${result.method === 'spectral' ? ', the simple yardstick' : ' network'}${result === own ? ' (in use)' : ''}`,
      bold: result === own,
    },
    ...[result.accuracy, result.macroPrecision, result.macroRecall, result.macroF1].map(percent),
  ])
  const without = own.withoutSensor.map(({ sensor, accuracy }) => `${sensor} ${percent(accuracy)}`)
  const scoreTable = [
    table([['Model'], ...figureColumns(['Accuracy', 'Precision', 'Recall', 'F1'], 50)], scores),
    without.length > 0 ? remark(`Accuracy with one sensor gone: ${without.join('; ')}.`) : [],
  ]
  const stack = [
    together(
      heading(`How far the ${target} model can be trusted`),
      {
        text: `Trained on ${day(trainedAt)} from ${learned} measurements of ${sensors.join(', ')}. ${meaning}`,
        fontSize: 9,
        marginBottom: 5,
      },
      isUnscored ? [] : scoreTable,
    ),
    { stack: [classTable(model, own)], marginTop: 8 },
  ]
  return { stack, unbreakable: model.classes.length <= MOST_IN_MATRIX }
}

function classTable(
  { classes, classCounts, isUnscored }: ModelQuality,
  result: ModelQuality['results'][number],
): Content {
  const answers = classes.length <= MOST_IN_MATRIX ? classes : []
  const rows = classes.map((name, label) => {
    const { tested } = result.perClass[label]
    const counts = answers.map((_, answered) => ({
      text: String(result.confusion[label][answered]),
      bold: answered === label,
    }))
    const right = result.confusion[label][label]
    const called = result.confusion.reduce((total, row) => total + row[label], 0)
    const shares = [called, tested].map((whole) =>
      whole > 0 && !isUnscored ? shareText(right, whole) : NONE,
    )
    return [name, String(classCounts[label]), String(tested), ...counts, ...shares]
  })
  const titles = [
    'Labelled',
    'Tested',
    ...answers.map((name) => `Called ${clipped(name, 24)}`),
    'Precision',
    'Recall',
  ]
  return table([['Label'], ...figureColumns(titles, Math.min(50, 330 / titles.length))], rows)
}
