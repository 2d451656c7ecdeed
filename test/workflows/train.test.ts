import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createRandom } from '../../src-main/signal/random.ts'
import { fourStages, steady } from '../support/histories.ts'
import { levelsOf, machine } from '../support/machines.ts'
import { startWorker } from '../support/service.ts'

async function labelled(specs = fourStages(), options = {}) {
  const made = machine(specs, {}, options)
  const { api, assetId, ids } = made
  const view = await api.labels.cluster({ assetId })
  const train = (more) => api.training.train({ assetId, target: 'level', ...more })
  const correct = (chosen, field, value) =>
    api.labels.correct({
      assetId,
      measurementIds: ids.filter((_, at) => chosen(at)),
      correction: { field, value },
    })
  return { ...made, view, train, correct }
}

test('by default both methods are scored, and the saved models give the labels back', async () => {
  const stages = []
  const { api, assetId, view, train } = await labelled(fourStages(), {
    onProgress: (job) => stages.push({ ...job }),
  })
  const { outcome, models, status } = await train()
  expect(status).toBe('finished')
  expect(outcome.results.map(({ method }) => method)).toEqual(['joint', 'spectral'])
  expect(outcome.meaning).toMatch(/not proof/)
  expect(models.filter(({ active }) => active)).toMatchObject([{ method: outcome.method }])
  expect(stages.some(({ curves }) => curves?.length > 0)).toBe(true)
  for (const { accuracy, withoutSensor } of outcome.results) {
    for (const score of [{ accuracy }, ...withoutSensor])
      expect(score.accuracy).toBeGreaterThan(0.95)
  }
  for (const { id: modelId } of models) {
    await api.training.activate({ assetId, modelId })
    expect(levelsOf({ points: await api.assessments.stored({ assetId }) })).toEqual(levelsOf(view))
  }
})

test('the network learns a correction that the RMS does not explain', async () => {
  const whine = steady(30, 0.5, { toneHz: 2000 })
  const { api, assetId, train, correct } = await labelled(
    [steady(60, 0.5), whine, steady(20, 4)].flat(),
  )
  await correct((at) => at >= 60 && at < 90, 'level', 2)
  const { outcome } = await train({ method: 'joint' })
  expect(outcome.results[0].accuracy).toBeGreaterThan(0.95)
  expect((await api.assessments.stored({ assetId }))[75].level).toBe(2)
})

test('records with random labels score at chance, though each has a tone of its own', async () => {
  const random = createRandom(5)
  const specs = steady(80, 1, { length: 4096 }).map((spec) => ({
    ...spec,
    toneHz: 200 + 4000 * random.uniform(),
  }))
  const { train, correct } = await labelled(specs)
  const odd = specs.map(() => random.uniform() < 0.5)
  await correct((at) => odd[at], 'condition', 'a')
  await correct((at) => !odd[at], 'condition', 'b')
  const { outcome } = await train({ target: 'condition', method: 'joint', folds: 4, epochs: 8 })
  for (const { accuracy, foldAccuracies } of outcome.results) {
    expect(foldAccuracies).toHaveLength(4)
    expect(accuracy).toBeLessThan(0.68)
  }
})

test('the same seed gives the same model file, and another seed another', async () => {
  const { train, workspaceFolder } = await labelled()
  const files = []
  for (const seed of [1, 1, 2]) {
    await train({ method: 'joint', epochs: 2, seed })
    files.push(readdirSync(join(workspaceFolder, 'models')).length)
  }
  expect(files).toEqual([2, 2, 3])
})

test.each([{ preset: 'published', folds: 1 }, { optimizer: 'sgd' }, { optimizer: 'adadelta' }])(
  'the network learns with %o',
  async (options) => {
    const low = steady(40, 1, { toneHz: 500, length: 2048 })
    const { train } = await labelled([low, steady(40, 7, { toneHz: 3000, length: 2048 })].flat())
    const { outcome } = await train({ method: 'joint', sensors: ['drive'], epochs: 40, ...options })
    expect(outcome.sensors).toEqual(['drive'])
    expect(outcome.curves.at(-1).loss).toBeLessThan(outcome.curves[0].loss)
    expect(outcome.results[0].accuracy).toBeGreaterThan(0.9)
  },
)

describe('an explanation, and no run', () => {
  test.each([
    ['no labels', fourStages(), { target: 'condition' }, /has a condition yet/],
    ['a single class', steady(30, 1), {}, /only one class/],
    ['too few labels', [steady(9, 1), steady(2, 7)].flat(), {}, /too few.*Normal: 9, Fault: 2/],
    ['an unknown sensor', fourStages(), { sensors: ['top'] }, /no .*sensor named "top"/],
    ['records too short', fourStages({ length: 100 }), {}, /256 samples/],
  ])('for %s', async (_, specs, options, message) => {
    const { api, assetId, train } = await labelled(specs)
    await expect(train(options)).rejects.toThrow(message)
    expect(await api.training.runs({ assetId })).toEqual([])
  })
})

test('a level with a single measurement is learned, but not claimed as tested', async () => {
  const { train } = await labelled([steady(30, 1), steady(1, 2), steady(10, 7)].flat())
  const { outcome } = await train({ method: 'spectral' })
  expect(outcome.classes).toEqual([0, 1, 3])
  expect(outcome.results[0].perClass[1].tested).toBe(0)
})

test.each([
  ['cancelled', (api, job) => api.jobs.cancel(job), null],
  ['failed', (_, __, worker) => worker.kill(), expect.stringMatching(/stopped unexpectedly/)],
])('an interrupted run is %s, and the earlier model stays', async (status, interrupt, message) => {
  let worker
  let armed = false
  const { api, assetId, train } = await labelled(fourStages(), {
    startWorker: () => (worker = startWorker()),
    onProgress: (job) => armed && job.kind === 'train' && interrupt(api, job, worker),
  })
  await train({ method: 'spectral' })
  armed = true
  await expect(train({ epochs: 1000 })).rejects.toThrow()
  expect(await api.training.runs({ assetId })).toMatchObject([
    { status, message, models: [] },
    { status: 'finished', models: [{ active: true }] },
  ])
  expect(await api.jobs.list()).toEqual([])
})

test('a damaged model file is named, cannot be chosen, and an intact one is offered', async () => {
  const { api, assetId, train, workspaceFolder } = await labelled()
  const { models } = await train({ method: 'spectral' })
  const [file] = readdirSync(join(workspaceFolder, 'models'))
  writeFileSync(join(workspaceFolder, 'models', file), 'damaged')
  await expect(api.assessments.stored({ assetId })).rejects.toThrow(`${file} is missing or damaged`)
  const later = await train({ method: 'spectral', sensors: ['fan'] })
  await expect(api.training.activate({ assetId, modelId: models[0].id })).rejects.toThrow(
    new RegExp(`damaged. Model ${later.models[0].id} .* is intact`),
  )
})
