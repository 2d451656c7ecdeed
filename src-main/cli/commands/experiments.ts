import type { Command } from 'commander'
import type { Api } from '../../api/contract.ts'
import { className, percent } from '../../reports/wording.ts'
import { METHODS, TARGETS, whyUncompared, whyUnscoredOn } from '../../vocabulary.ts'
import type { Define } from '../definer.ts'
import { choiceOption, numberOption, withAsset } from '../options.ts'
import { experimentJson, outcomeJson } from '../scores.ts'
import { isoTime, lines, simulatedNote, textTable } from '../text.ts'
import { describeRun } from './train.ts'

type Calls = Api['experiments']
type Given<Name extends keyof Calls> = Omit<Parameters<Calls[Name]>[0], 'sensors'> & {
  sensors?: string
}
type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>

const withRecipe = (command: Command) =>
  withAsset(command)
    .addOption(choiceOption('--target <what>', 'what to learn', TARGETS).makeOptionMandatory())
    .option('--sensors <A,B>', 'use only these')
    .addOption(numberOption('--seed <n>', 'the same seed gives the same result'))
    .addOption(choiceOption('--preset <name>', 'the paper’s recipe', ['published']))
    .addOption(numberOption('--epochs <n>', 'in place of the recipe’s'))

export function addExperimentCommands(define: Define): void {
  define<Given<'share'> & { with?: string[] }>({
    usage: 'share',
    summary: 'train one model for like machines, scored by holding out each in turn',
    configure: (command) =>
      withRecipe(command)
        .option(
          '--with <names...>',
          'the other machines, with or without labels; by default its twins',
        )
        .addOption(choiceOption('--method <name>', 'by default, whichever does better', METHODS)),
    async run({ api, assetId, options }) {
      const others =
        options.with && (await Promise.all(options.with.map((name) => api.assets.find({ name }))))
      const run = await api.experiments.share({
        ...{ ...options, assetId: await assetId(), sensors: options.sensors?.split(',') },
        others: others?.map(({ id }) => id),
      })
      const { method, machines } = run.outcome!
      const { json, text } = describeRun(run)
      const rows = machines!.map((machine) => [
        machine.name,
        machine.labelled,
        whyUnscoredOn(machine) ?? percent(machine.accuracy![method]!),
      ])
      const table = textTable(['Machine', 'Labelled', 'Accuracy when held out'], rows)
      return {
        json: { ...json, machines: outcomeJson(run.outcome!).machines },
        text: lines(table, '', text),
      }
    },
  })

  define<Given<'run'>>({
    usage: 'experiment',
    summary: 'compare each modality with fusion, or the optimizers; the model in use stays',
    configure: (command) =>
      withRecipe(command)
        .addOption(
          choiceOption('--compare <what>', 'with one modality, its sensors are compared', [
            'modalities',
            'optimizers',
          ]).makeOptionMandatory(),
        )
        .addOption(numberOption('--folds <n>', '5 by default')),
    async run({ api, assetId, options }) {
      const request = { ...options, assetId: await assetId(), sensors: options.sensors?.split(',') }
      const { networks, seconds } = await api.experiments.plan(request)
      const time = seconds ? `up to about ${Math.ceil(seconds / 60)} min` : 'a while'
      console.error(`This trains ${networks} networks, which takes ${time}. Ctrl+C cancels it.`)
      const experiment = await api.experiments.run(request)
      return { json: experimentJson(experiment), text: experimentText(experiment) }
    },
  })

  define({
    usage: 'experiments',
    summary: 'list past experiments, newest first',
    configure: withAsset,
    async run({ api, assetId }) {
      const experiments = await api.experiments.list({ assetId: await assetId() })
      const text = experiments.map(experimentText).join('\n\n') || 'There are no experiments yet.'
      return { json: { experiments: experiments.map(experimentJson) }, text }
    },
  })

  define<Given<'explain'> & { measurement?: number; model?: number }>({
    usage: 'explain',
    summary: 'how much each sensor moved one answer; with --json, the network’s inputs too',
    configure: (command) =>
      withAsset(command)
        .addOption(
          numberOption('--measurement <n>', 'from 1, in time order; the latest by default'),
        )
        .addOption(choiceOption('--target <what>', 'where two models are in use', TARGETS))
        .addOption(numberOption('--model <id>', 'any from the past runs')),
    async run({ api, assetId, options: { measurement: number, model: modelId, target } }) {
      const request = { assetId: await assetId(), number, modelId, target }
      const explanation = await api.experiments.explain(request)
      const frames = explanation.frames.map((frame) => ({ ...frame, picture: undefined }))
      return { json: { ...explanation, frames }, text: explanationText(explanation) }
    },
  })
}

function experimentText({ id, startedAt, options, outcome }: Answer<'run'>): string {
  const why = whyUncompared(outcome)
  const rows = outcome.variants.map((variant) => [
    variant.name,
    percent(variant.accuracy),
    `± ${(100 * variant.deviation).toFixed(1)} points`,
    ...[variant.macroPrecision, variant.macroRecall, variant.macroF1].map(percent),
  ])
  return lines(
    `Experiment ${id}, ${isoTime(startedAt)}: ${options.compare}, learning the ${options.target}`,
    !why && textTable(['', 'Accuracy', 'Over folds', 'Precision', 'Recall', 'F1'], rows),
    why ?? outcome.conclusion,
    outcome.meaning,
  )
}

function explanationText(explanation: Answer<'explain'>): string {
  const { number, model, method, sensors, guess, notes, simulated } = explanation
  const said = ({ answer, confidence, unfamiliar }: (typeof sensors)[number]['alone']) =>
    answer === null
      ? 'no answer'
      : `${className(answer)} (${unfamiliar ? 'unreliable' : percent(confidence!)})`
  const rows = sensors.map(({ sensor, push, alone, without }) => [
    sensor,
    `${push < 0 ? '' : '+'}${(100 * push).toFixed(1)} points`,
    said(alone),
    said(without),
  ])
  return lines(
    `Measurement ${number}: ${said(explanation)}, by model ${model} (${method}).`,
    rows.length > 0 && textTable(['Sensor', 'Push', 'Alone', 'Without it'], rows),
    rows.length > 0 &&
      `A push is what the sensor adds to the answer’s probability, from the ${percent(guess)} of a blind guess.`,
    ...notes,
    simulatedNote(simulated),
  )
}
