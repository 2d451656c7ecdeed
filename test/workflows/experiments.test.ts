import fc from 'fast-check'
import { expect, test } from 'vitest'
import { conclusionOf, curveBands } from '../../src-main/workflows/experiments/spread.ts'
import { variantsOf } from '../../src-main/workflows/experiments/variants.ts'
import { contributions } from '../../src-main/workflows/explanation/influence.ts'
import { steady } from '../support/histories.ts'
import { machine } from '../support/machines.ts'

/** Only "drive" tells the two levels apart. The last four measurements lack "fan". */
async function oneTellingSensor(options) {
  const specs = [steady(30, 0.5), steady(34, 4)].flat().map(({ rms: { drive } }, at) => ({
    rms: at < 60 ? { drive, fan: 0.4 } : { drive },
  }))
  const made = machine(specs, {}, options)
  await made.api.labels.cluster({ assetId: made.assetId })
  return { ...made, request: { assetId: made.assetId, target: 'level', folds: 2, epochs: 20 } }
}

test('each sensor alone is scored on the same measurements as fusion, and the model stays', async () => {
  const shares = []
  const { api, assetId, request } = await oneTellingSensor({
    onProgress: ({ kind, stage, share }) =>
      kind === 'experiment' && stage.includes('fold') && shares.push(share),
  })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const before = await api.training.runs({ assetId })
  const wanted = { ...request, compare: 'modalities' }
  expect(await api.experiments.plan(wanted)).toMatchObject({ networks: 6 })

  const experiment = await api.experiments.run(wanted)
  const { variants, meaning } = experiment.outcome
  expect(variants.map(({ name }) => name)).toEqual(['Fusion', 'drive alone', 'fan alone'])
  for (const { perClass } of variants)
    expect(perClass.map(({ tested }) => tested)).toEqual([30, 30])
  expect(variants[1].accuracy).toBeGreaterThan(0.95)
  expect(variants[2].accuracy).toBeLessThan(0.75)
  expect(meaning).toContain('Left out 4')
  expect(shares).toEqual(shares.toSorted((a, b) => a - b))
  expect(await api.experiments.list({ assetId })).toEqual([experiment])
  expect(await api.training.runs({ assetId })).toEqual(before)
})

test('a cancelled experiment leaves nothing', async () => {
  const { api, assetId, request } = await oneTellingSensor({
    onProgress: ({ kind, id }) => kind === 'experiment' && api.jobs.cancel({ id }),
  })
  const running = api.experiments.run({ ...request, compare: 'optimizers', epochs: 1000 })
  await expect(running).rejects.toThrow('cancelled')
  expect(await api.experiments.list({ assetId })).toEqual([])
})

test('sensors are compared by modality where there are several, and one sensor is refused', () => {
  const sensors = ['vibration', 'sound', 'vibration', 'thermal'].map((kind) => ({
    name: kind,
    kind,
  }))
  expect(variantsOf('modalities', sensors).map((one) => [one.name, one.sensors])).toEqual([
    ['Fusion', [0, 1, 2, 3]],
    ['Vibration alone', [0, 2]],
    ['Sound alone', [1]],
    ['Thermal alone', [3]],
  ])
  expect(() => variantsOf('modalities', [sensors[0]])).toThrow('only one sensor')
})

test('a band is the folds’ mean and deviation, and keeps a fold that stopped early', () => {
  const point = (fold, epoch, loss) => ({ fold, epoch, loss, accuracy: 1, validationLoss: null })
  expect(curveBands([point(0, 1, 3), point(0, 2, 1), point(1, 1, 1)])).toMatchObject([
    { epoch: 1, loss: [2, Math.SQRT2], validationLoss: null },
    { epoch: 2, loss: [1, 0] },
  ])
})

test('a lead that does not hold in every fold is not called sure', () => {
  const scored = (name, ...folds) => ({
    ...{ name, foldAccuracies: folds },
    accuracy: (folds[0] + folds[1]) / 2,
  })
  expect(conclusionOf([scored('A', 1, 0.8), scored('B', 0.7, 0.9)])).toMatch(
    /^A did.*may be chance/,
  )
  expect(conclusionOf([scored('A', 0.6, 0.8), scored('B', 0.7, 0.9)])).toMatch(/^B did.*each of/)
})

test('the sensors’ parts add up to the whole, and a sensor that changes nothing gets none', async () => {
  const skills = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 7 })
  const property = fc.asyncProperty(skills, async (own) => {
    const worthOf = async (members) => Math.max(0, ...members.map((at) => own[at] ?? 0))
    const parts = await contributions(own.length + 1, worthOf)
    expect(parts.reduce((a, b) => a + b)).toBeCloseTo(Math.max(0, ...own), 9)
    expect(parts.at(-1)).toBe(0)
  })
  await fc.assert(property, { seed: 1, numRuns: 30 })
  const twins = await contributions(2, async ({ length }) => Math.min(1, length))
  expect(twins).toEqual([0.5, 0.5])
})
