import { exportNetwork } from '../engine/export.ts'
import { isComplete } from '../features/rows.ts'
import { spectralEdges, spectralInputs } from '../features/spectral-inputs.ts'
import { spectralNetwork } from '../networks/spectral.ts'
import { mean, range } from '../../signal/statistics.ts'
import { classWeights, fitScalers, labelledRows, type Example, type Task } from './dataset.ts'
import { applyLinear, classMoments, discriminant, dot, type Linear } from './discriminant.ts'
import type { Fitted } from './fitted.ts'
import { logisticRegression, type WeightedSample } from './logistic.ts'

/** The yardstick: shrunken linear discriminants, for all the sensors together and each alone. */
export function fitSpectral(task: Task, examples: Example[]): Fitted {
  const [sensors, classes] = [task.sensors.length, task.classes.length]
  const edges = spectralEdges(task.sensors)
  const size = edges[sensors]
  const scalers = fitScalers(task, examples)
  const labelled = labelledRows(examples)
  const { features } = spectralInputs(
    scalers,
    task.sensors,
    labelled.map(({ row }) => row),
  )
  const samples = labelled.map(({ row }, index) => {
    const sample = features.subarray(index * size, (index + 1) * size)
    row.forEach((own, sensor) => own ?? sample.fill(NaN, edges[sensor], edges[sensor + 1]))
    return sample
  })
  const labels = labelled.map(({ label }) => label)
  const moments = classMoments(samples, labels, classes)
  const weights = classWeights(labelled, classes)

  const kernel = new Float32Array(size * (1 + sensors) * classes)
  const bias = new Float32Array((1 + sensors) * classes)
  for (const view of range(1 + sensors)) {
    const [start, end] = view === 0 ? [0, size] : [edges[view - 1], edges[view]]
    const seen = labelled.flatMap(({ row, label }, index) =>
      (view === 0 ? isComplete(row) : row[view - 1])
        ? [{ values: samples[index].subarray(start, end), label, weight: weights[label] }]
        : [],
    )
    let linear = discriminant(moments, start, end)
    const rmsPlaces = view === 0 ? edges.slice(0, -1) : [0]
    if (task.target === 'level' && seen.length > 0) linear = sharpen(linear, seen, rmsPlaces)
    bias.set(linear.biases, view * classes)
    linear.weights.forEach((row, label) =>
      row.forEach(
        (weight, at) => (kernel[(start + at) * bias.length + view * classes + label] = weight),
      ),
    )
  }
  const network = spectralNetwork({ features: size, views: 1 + sensors, classes })
  return {
    encoding: { method: 'spectral', scalers },
    onnx: exportNetwork(network, { kernel, bias }),
  }
}

/**
 * Levels are slices of a continuum, not the separate clouds that discriminants assume. A logistic
 * regression on the discriminants' scores and each sensor's RMS, or a camera's highest heat,
 * puts the cuts in the right places.
 * The two stages are folded into one linear map.
 */
function sharpen(
  linear: Linear,
  seen: (Omit<WeightedSample, 'values'> & { values: Float32Array })[],
  rmsPlaces: number[],
): Linear {
  const size = linear.weights[0].length
  const scores = seen.map(({ values }) => applyLinear(linear, values))
  const scale = Math.sqrt(mean(scores.map((row) => dot(row, row) / row.length))) || 1
  const rmsPickers = rmsPlaces.map((place) => range(size).map((at) => Number(at === place)))
  const first: Linear = {
    weights: [...linear.weights.map((row) => row.map((weight) => weight / scale)), ...rmsPickers],
    biases: [...linear.biases.map((bias) => bias / scale), ...rmsPickers.map(() => 0)],
  }
  const second = logisticRegression(
    seen.map(({ values, label, weight }, at) => ({
      values: [
        ...scores[at].map((score) => score / scale),
        ...rmsPlaces.map((place) => values[place]),
      ],
      label,
      weight,
    })),
    linear.biases.length,
  )
  const columns = range(size).map((at) => first.weights.map((row) => row[at]))
  return {
    weights: second.weights.map((row) => columns.map((column) => dot(row, column))),
    biases: applyLinear(second, first.biases),
  }
}
