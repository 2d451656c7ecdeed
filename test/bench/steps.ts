import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { mapValues } from '../../src-main/learning/engine/records.ts'
import { sizeOf } from '../../src-main/learning/engine/shape.ts'
import { createTrainer } from '../../src-main/learning/engine/trainer.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { UserError } from '../../src-main/user-error.ts'
import { REFERENCE_NETWORKS } from './reference-networks.ts'

const BATCH = 64
/** As many as the PyTorch script times. */
const STEPS = 41

/** The median Adam step of each reference network, in ms. A peer that is not set up gives null. */
export async function benchSteps() {
  const pytorch = pytorchSteps()
  const rows = []
  for (const [name, network] of Object.entries(REFERENCE_NETWORKS)) {
    const oursMs = await medianStepMs(network, 'onnx')
    rows.push({
      network: name,
      oursMs,
      tensorflowMs: null,
      pytorchMs: pytorch?.[name].median ?? null,
    })
  }
  // Afterwards, so that libtensorflow's threads and memory cannot weigh on our own figures.
  for (const row of rows) {
    row.tensorflowMs = await medianStepMs(REFERENCE_NETWORKS[row.network], 'tensorflow').catch(
      nullIfNotEnabled,
    )
  }
  return rows
}

/** Once a GPU has had time to be tried. Without one, both figures are the processor's. */
export async function benchGpu() {
  const rows = []
  for (const [name, network] of Object.entries(REFERENCE_NETWORKS)) {
    process.env.MILLWRIGHT_GPU = 'off'
    const processorMs = await medianStepMs(network, 'onnx')
    delete process.env.MILLWRIGHT_GPU
    rows.push({
      network: name,
      processorMs,
      withGpuMs: await medianStepMs(network, 'onnx', 20_000),
    })
  }
  return rows
}

async function medianStepMs(network, engine, warmUpMs = 0) {
  const trainer = await createTrainer({
    network,
    batchSize: BATCH,
    optimizer: 'adam',
    engine,
    seed: 1,
  })
  const batch = randomBatch(network)
  for (const end = Date.now() + warmUpMs; Date.now() < end;) await trainer.step(batch, 0.001)
  const times = []
  for (let step = 0; step < STEPS; step++) {
    const start = performance.now()
    await trainer.step(batch, 0.001)
    times.push(performance.now() - start)
  }
  trainer.dispose()
  return Number(times.sort((a, b) => a - b)[Math.floor(STEPS / 2)].toFixed(1))
}

function randomBatch({ inputs: shapes, classes }) {
  const random = createRandom(1)
  const inputs = mapValues(shapes, (shape) =>
    Float32Array.from({ length: BATCH * sizeOf(shape) }, random.normal),
  )
  inputs.present?.fill(1)
  const targets = new Float32Array(BATCH * classes)
  for (let sample = 0; sample < BATCH; sample++) targets[sample * classes + (sample % classes)] = 1
  return { inputs, targets }
}

function nullIfNotEnabled(error) {
  if (error instanceof UserError && error.remedy.includes('enable:tensorflow')) return null
  throw error
}

export function pytorchSteps() {
  const { MILLWRIGHT_PYTHON: python, MILLWRIGHT_PEERS: peers } = process.env
  if (!python || !peers) return null
  return JSON.parse(execFileSync(python, [join(peers, 'torch_steps.py')], { encoding: 'utf8' }))
}
