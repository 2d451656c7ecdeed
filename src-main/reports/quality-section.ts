import type { Content } from 'pdfmake'
import { LEVELS } from '../vocabulary.ts'
import type { HealthReport, ModelQuality } from './content.ts'
import { heading, remark, table, together } from './style.ts'
import { day, percent } from './wording.ts'

/** Beyond this many classes a confusion matrix no longer fits across the page. */
const MOST_IN_MATRIX = 6

export function qualitySection({ models }: HealthReport): Content {
  const levelKey = LEVELS.map(({ level, name, action }) => [`${level}  ${name}`, action])
  return [
    models.length > 0
      ? models.map(modelQuality)
      : together(heading('How far the model can be trusted'), {
          text: 'No model has been trained for this asset, so the verdict rests on its labels and its ISO zone.',
        }),
    together(heading('What the levels mean'), table(['Level', 'Action'], levelKey, [90, '*'])),
  ]
}

function modelQuality(model: ModelQuality): Content {
  const { target, method, trainedAt, sensors, classCounts, meaning, results } = model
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
  return [
    together(
      heading(`How far the ${target} model can be trusted`),
      {
        text: `Trained on ${day(trainedAt)} from ${learned} measurements of ${sensors.join(', ')}. ${meaning}`,
        fontSize: 9,
        marginBottom: 5,
      },
      table(['Model', 'Accuracy', 'Precision', 'Recall', 'F1'], scores),
      without.length > 0 ? remark(`Accuracy with one sensor gone: ${without.join('; ')}.`) : [],
    ),
    { stack: [classTable(model, own)], marginTop: 8, unbreakable: model.classes.length < 20 },
  ]
}

function classTable({ classes }: ModelQuality, result: ModelQuality['results'][number]): Content {
  const answers = classes.length <= MOST_IN_MATRIX ? classes : []
  const rows = classes.map((name, label) => {
    const { tested, precision, recall } = result.perClass[label]
    const counts = answers.map((_, answered) => ({
      text: String(result.confusion[label][answered]),
      bold: answered === label,
    }))
    const shares = tested > 0 ? [precision, recall].map(percent) : ['–', '–']
    return [name, String(tested), ...counts, ...shares]
  })
  return table(
    ['Labelled as', 'Tested', ...answers.map((name) => `Called ${name}`), 'Precision', 'Recall'],
    rows,
  )
}
