import { cnnView } from '../features/published-inputs.ts'
import { fitHead, scatterOf, type Samples, type ViewHead } from '../mvda/head.ts'
import { seenAsRecorded } from '../mvda/heads.ts'
import { rankSensors, spacePoints } from '../mvda/insight.ts'
import {
  multiply,
  principalComponents,
  project,
  rowsOf,
  stack,
  transpose,
  type Components,
} from '../mvda/pca.ts'
import { CNNS } from '../networks/cnn.ts'
import { exportMvda } from '../networks/mvda.ts'
import { labelledRows, type Example, type LabelledRow, type Task } from './dataset.ts'
import { dot } from './discriminant.ts'
import { cnnFeatures, fitCnn, type TrainedCnn } from './fit-cnn.ts'
import type { Watcher } from './fit-joint.ts'
import type { Fitted } from './fitted.ts'
import type { TrainingOptions } from './outcome.ts'

export const PUBLISHED_VARIANCE = 0.95
export const PUBLISHED_COST = 0.1

/** A trained CNN, and the principal components of its features. */
export interface Extractor extends TrainedCnn {
  components: Components
}

/** The best sensor gets the 1D CNN, and each other one the wavelet map. A lone sensor gets both. */
export async function fitExtractors(
  task: Task,
  parts: { examples: Example[]; validation: Example[] },
  options: TrainingOptions,
  watcher: Watcher,
) {
  const [labelled, validation] = [parts.examples, parts.validation].map(labelledRows)
  const ranking = rankSensors(task, seenAsRecorded(task, labelled, 'spectrum'), validation)
  const ranked = ranking.map(({ sensor }) => task.sensors.findIndex(({ name }) => name === sensor))
  const rows = labelled.map(({ row }) => row)
  const views = (ranked.length > 1 ? ranked : [...ranked, ...ranked]).map((sensor, at) =>
    cnnView(
      rows,
      at === 0
        ? { sensor, kind: 'waveform', snrDb: options.snrDb ?? null }
        : { sensor, kind: 'wavelet', snrDb: null },
    ),
  )
  const extractors: Extractor[] = []
  // The CNNs' curves follow one another along the same axis.
  let epochs = 0
  for (const [at, view] of views.entries()) {
    const before = epochs
    const cnn = await fitCnn(task, view, { labelled, validation }, options, {
      onStep: (share) => watcher.onStep((at + share) / views.length),
      onLook: (point) => watcher.onLook?.({ ...point, epoch: (epochs = before + point.epoch) }),
    })
    const features = await cnnFeatures(
      cnn,
      labelled.filter(({ row }) => row[view.sensor]),
    )
    extractors.push({ ...cnn, components: await principalComponents(features, PUBLISHED_VARIANCE) })
  }
  return { extractors, ranking }
}

/** Each view's principal components, for these rows. */
export async function componentSamples(
  task: Task,
  extractors: Extractor[],
  labelled: LabelledRow[],
): Promise<Samples> {
  const views = []
  for (const extractor of extractors) {
    const scores = rowsOf(
      await project(await cnnFeatures(extractor, labelled), extractor.components),
    )
    views.push(scores.map((own, at) => (labelled[at].row[extractor.view.sensor] ? own : null)))
  }
  return { views, labels: labelled.map(({ label }) => label), classes: task.classes.length }
}

/** MvDA and the SVM on the extractors' features, and the whole as one ONNX file. */
export async function fitPublishedHead(
  task: Task,
  extractors: Extractor[],
  examples: Example[],
): Promise<Fitted> {
  const samples = await componentSamples(task, extractors, labelledRows(examples))
  const scatters = extractors.map((_, view) => scatterOf(samples, view))
  const { views, common } = fitHead(samples, scatters, {
    dimensions: task.classes.length - 1,
    cost: () => PUBLISHED_COST,
    standardise: false,
  })
  const whole = await Promise.all(views.map((head, at) => withExtractor(head, extractors[at])))
  return {
    encoding: { method: 'mvda', cnns: extractors.map(({ view }) => view) },
    onnx: exportMvda(whole, task.classes.length),
    space: spacePoints(samples, common),
  }
}

/** PCA is linear, so it is folded into the map to the common space. */
async function withExtractor(
  { toCommon, toMargins }: ViewHead,
  { view, weights, components }: Extractor,
) {
  const folded = rowsOf(await multiply(stack(toCommon.weights), transpose(components.axes)))
  return {
    extractor: { ...CNNS[view.kind], weights },
    toCommon: {
      weights: folded.map((row) => [...row]),
      biases: folded.map((row, axis) => toCommon.biases[axis] - dot(row, components.mean)),
    },
    toMargins,
  }
}
