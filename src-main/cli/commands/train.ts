import type { Api } from '../../api/contract.ts'
import { percent } from '../../reports/wording.ts'
import {
  ENGINES,
  METHODS,
  OPTIMIZERS,
  TARGETS,
  UNSCORED,
  whyUnscored,
  whyUnscoredOn,
} from '../../vocabulary.ts'
import type { Define, Output } from '../definer.ts'
import { choiceOption, numberOption, withAsset } from '../options.ts'
import { outcomeJson } from '../scores.ts'
import { isoTime, lines, textTable } from '../text.ts'

type TrainInput = Parameters<Api['training']['train']>[0]
type Run = Awaited<ReturnType<Api['training']['train']>>

export function addTrainCommands(define: Define): void {
  define<Omit<TrainInput, 'sensors'> & { sensors?: string }>({
    usage: 'train',
    summary: 'train a model on the labelled measurements, and score it',
    configure: (command) =>
      withAsset(command)
        .addOption(choiceOption('--target <what>', 'what to learn', TARGETS).makeOptionMandatory())
        .addOption(choiceOption('--method <name>', 'by default, whichever does better', METHODS))
        .option('--sensors <A,B>', 'use only these, which may name a camera')
        .addOption(numberOption('--folds <n>', 'test on each of N parts in turn, not on one'))
        .addOption(
          numberOption('--seed <n>', 'from a fresh start, the same seed gives the same model'),
        )
        .addOption(choiceOption('--preset <name>', 'the paper’s recipe', ['published']))
        .option('--fresh', 'start from no earlier model')
        .addOption(choiceOption('--engine <name>', 'onnx by default', ENGINES))
        .addOption(choiceOption('--optimizer <name>', 'adam by default', OPTIMIZERS))
        .addOption(numberOption('--learning-rate <n>', 'in place of the recipe’s'))
        .addOption(numberOption('--epochs <n>', 'in place of the recipe’s'))
        .addOption(numberOption('--snr-db <dB>', 'mvda: the noise to learn with')),
    async run({ api, assetId, options }) {
      const sensors = options.sensors?.split(',')
      return describeRun(
        await api.training.train({ ...options, assetId: await assetId(), sensors }),
      )
    },
  })

  define<{ use?: number }>({
    usage: 'runs',
    summary: 'list past runs and their models, or choose the asset’s model',
    configure: (command) =>
      withAsset(command).addOption(numberOption('--use <model>', 'assess with this model')),
    async run({ api, assetId: find, options: { use } }) {
      const assetId = await find()
      if (use !== undefined) await api.training.activate({ assetId, modelId: use })
      const runs = await api.training.runs({ assetId })
      const rows = runs.flatMap(rowsOf)
      const header = 'Run Started Target Model Method Accuracy F1 Status Settings'.split(' ')
      const unscored = runs.flatMap(({ id, outcome, models }) => {
        const why = outcome && models.some(({ active }) => active) && whyUnscored(outcome)
        return why ? `Run ${id}: ${why}` : []
      })
      return {
        json: {
          runs: runs.map((run) => ({ ...run, outcome: run.outcome && outcomeJson(run.outcome) })),
        },
        text: lines(textTable(header, rows), ...unscored),
      }
    },
  })
}

/** One for each of the run's models. */
function rowsOf({ id, startedAt, target, status, message, models, outcome, ...rest }: Run) {
  const run = [id, isoTime(startedAt), target]
  const settings = rest.settings.join(', ')
  if (!outcome) return [[...run, null, null, null, null, message ?? status, settings]]
  return models.map(({ id: model, method, active, outdated }) => {
    const { accuracy, macroF1 } = outcome.results.find((result) => result.method === method)!
    const own = outcome.machines?.find((machine) => machine.own)
    const here = own && (whyUnscoredOn(own) ?? percent(own.accuracy![method]!))
    const overall = whyUnscored(outcome) ? [UNSCORED, null] : [accuracy, macroF1].map(percent)
    const scores = here ? [`${here} on this machine (shared)`, null] : overall
    const states = [
      active && 'in use',
      outdated && 'data corrected since',
      rest.labelsChanged && 'labels changed since',
    ]
    return [...run, model, method, ...scores, states.filter(Boolean).join(', '), settings]
  })
}

export function describeRun({ id, seconds, models, outcome }: Run): Output {
  const { method, results, classes, classCounts, sensors, splits, meaning, ranking, resumed } =
    outcomeJson(outcome!)
  const model = models.find((one) => one.method === method)!.id
  const own = results.find((result) => result.method === method)!
  const rows = outcome!.results.map((result) => [
    result.method === 'spectral' ? 'spectral (yardstick)' : result.method,
    ...[result.accuracy, result.macroPrecision, result.macroRecall, result.macroF1].map(percent),
  ])
  return {
    json: {
      run: id,
      model,
      seconds,
      ...own,
      classes,
      classCounts,
      sensors,
      splits,
      meaning,
      results,
      ranking,
      resumed: resumed ?? null,
    },
    text: lines(
      !whyUnscored(outcome!) &&
        textTable(['Method', 'Accuracy', 'Precision', 'Recall', 'F1'], rows),
      meaning,
      `Learned from ${sensors.join(', ')}.`,
      resumed &&
        `Went on from run ${resumed.runId}, as only ${resumed.changed} of the measurements had changed.`,
      ranking &&
        ranking.length > 1 &&
        `Sensors, best first: ${ranking.map(({ sensor }) => sensor).join(', ')}.`,
      `Model ${model} (${method}) is now in use. Training took ${seconds!.toFixed(1)} s.`,
    ),
  }
}
