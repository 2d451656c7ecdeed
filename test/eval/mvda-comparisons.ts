// The fault-type paper's comparisons, on its own split. Each CNN is trained once and then shared,
// so this takes the product's stored features and puts the method's parts together itself.
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { exportNetwork } from '../../src-main/learning/engine/export.ts'
import { cnnInputs, cnnView } from '../../src-main/learning/features/published-inputs.ts'
import { thinned } from '../../src-main/learning/mvda/algebra.ts'
import { commonSpace } from '../../src-main/learning/mvda/common-space.ts'
import { scatterOf } from '../../src-main/learning/mvda/head.ts'
import { principalComponents } from '../../src-main/learning/mvda/pca.ts'
import { classify, fitSvm, KERNELS } from '../../src-main/learning/mvda/svm.ts'
import { cnnClassifier } from '../../src-main/learning/networks/cnn.ts'
import { splitRows } from '../../src-main/learning/predict.ts'
import { mean, range } from '../../src-main/signal/statistics.ts'
import { labelledRows } from '../../src-main/learning/training/dataset.ts'
import { applyLinear, dot } from '../../src-main/learning/training/discriminant.ts'
import { cnnFeatures, fitCnn } from '../../src-main/learning/training/fit-cnn.ts'
import { shareRight } from '../../src-main/learning/training/fit-joint.ts'
import {
  componentSamples,
  PUBLISHED_COST,
  PUBLISHED_VARIANCE,
} from '../../src-main/learning/training/fit-published-mvda.ts'
import { withModel } from '../../src-main/learning/with-model.ts'
import { surveyAsset } from '../../src-main/workflows/survey.ts'
import { examplesOf } from '../../src-main/workflows/train/train.ts'
import { trainingSet } from '../../src-main/workflows/train/training-set.ts'
import { CWRU_CHANNELS, cwruRecords, overlappingSplit } from '../support/cwru.ts'
import { assetOf } from '../support/labelled-records.ts'
import { openService } from '../support/service.ts'

/** So few windows span under 512 dimensions, so keeping every component is the same as no PCA. */
const FEW_WINDOWS = 500

/** `share` of the windows and fewer `epochs` make a quick trial. */
export async function evalMvdaComparisons(
  record,
  { seed = 1, share = 1, epochs = 10, snrsDb = [-4, 0, 4, 8] } = {},
) {
  const { task, training, test } = await storedWindows(seed, share)
  const options = { optimizer: 'adam', engine: 'onnx', seed, epochs }
  const note = (what, accuracy) => record(`mvda as published, ${what} (%)`, 100 * accuracy)
  const rowsOf = (part) => part.map(({ row }) => row)

  async function cnn(name, kind, snrDb = null) {
    const sensor = task.sensors.findIndex((one) => one.name === name)
    const view = cnnView(rowsOf(training), { sensor, kind, snrDb })
    const trained = await fitCnn(task, view, { labelled: training, validation: [] }, options, {
      onStep() {},
    })
    const onnx = exportNetwork(cnnClassifier(kind, task.classes.length), trained.weights)
    const logits = await withModel(onnx, (run) =>
      run({ input: cnnInputs(view, rowsOf(test)) }, test.length),
    )
    const accuracy = shareRight(
      splitRows(logits, test.length),
      test.map(({ label }) => label),
    )
    const noise = snrDb === null ? '' : ` at ${snrDb} dB`
    note(`${kind === 'waveform' ? '1D' : '2D'} CNN alone, ${name} end${noise}`, accuracy)
    return trained
  }

  async function reduced(cnns, learned, variance = PUBLISHED_VARIANCE) {
    const extractors = []
    for (const one of cnns) {
      extractors.push({
        ...one,
        components: await principalComponents(await cnnFeatures(one, learned), variance),
      })
    }
    return [
      await componentSamples(task, extractors, learned),
      await componentSamples(task, extractors, test),
    ]
  }

  await cnn('drive', 'wavelet')
  await cnn('fan', 'waveform')
  const [drive, fan] = [await cnn('drive', 'waveform'), await cnn('fan', 'wavelet')]

  const parts = await reduced([drive, fan], training)
  note('concatenation', svmAccuracy(concatenated(parts)))
  for (const kernel in KERNELS) note(`MvDA, ${kernel} kernel`, svmAccuracy(fused(parts), kernel))

  const few = thinned(training, FEW_WINDOWS)
  for (const [how, variance] of Object.entries({ with: PUBLISHED_VARIANCE, without: 1 })) {
    const projected = fused(await reduced([drive, fan], few, variance))
    for (const kernel in KERNELS) {
      note(`${few.length} windows ${how} PCA, ${kernel} kernel`, svmAccuracy(projected, kernel))
    }
  }

  for (const snrDb of snrsDb) {
    const noisy = await reduced([await cnn('drive', 'waveform', snrDb), fan], training)
    note(`concatenation at ${snrDb} dB`, svmAccuracy(concatenated(noisy)))
    note(`MvDA at ${snrDb} dB`, svmAccuracy(fused(noisy)))
  }
}

async function storedWindows(seed, share) {
  const service = openService()
  const { training, test } = overlappingSplit(await cwruRecords(), seed)
  const [learned, tested] = [training, test].map((part) => part.slice(0, share * part.length))
  const { assetId } = await assetOf(service, [...learned, ...tested], CWRU_CHANNELS)
  const workspace = openWorkspace(service.workspaceFolder)
  const task = trainingSet(workspace, surveyAsset(workspace, assetId), {
    target: 'condition',
    preset: 'published',
  })
  const rows = labelledRows(await examplesOf({ workspace, progress() {} }, assetId, task))
  workspace.close()
  await service.close()
  return { task, training: rows.slice(0, learned.length), test: rows.slice(learned.length) }
}

const joined = (parts, project) =>
  parts.map(({ views, labels }) =>
    labels.map((label, at) => ({
      label,
      point: views.flatMap((own, view) => project(own[at], view)),
    })),
  )

const concatenated = (parts) => joined(parts, (features) => [...features])

function fused(parts) {
  const [learned] = parts
  const maps = commonSpace(
    learned.views.map((_, view) => scatterOf(learned, view)),
    learned.classes - 1,
  )
  return joined(parts, (features, view) => applyLinear(maps[view], features))
}

/** γ is one over the mean squared length, as scikit-learn's "scale" is for centred data. */
function svmAccuracy([learned, tested], name = 'linear') {
  const kernel = KERNELS[name](1 / mean(learned.map(({ point }) => dot(point, point))))
  const byClass = Map.groupBy(learned, ({ label }) => label)
  const points = range(byClass.size).map((label) => byClass.get(label).map(({ point }) => point))
  const machines = fitSvm(points, kernel, PUBLISHED_COST)
  return mean(tested.map(({ point, label }) => Number(classify(machines, kernel, point) === label)))
}
