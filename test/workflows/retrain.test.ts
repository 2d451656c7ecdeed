import { expect, test } from 'vitest'
import { range } from '../../src-main/signal/statistics.ts'
import { steady } from '../support/histories.ts'
import { inProcess } from '../support/in-process.ts'
import { machine } from '../support/machines.ts'

test('a run goes on from the last, holds out the same part, and learns a lone correction', async () => {
  const made = machine([steady(200, 1), steady(100, 7)].flat())
  const { api, assetId, ids } = made
  const { workspace, train, assessStored } = inProcess(made, 'level')
  const correct = (at, field, value) =>
    api.labels.correct({ assetId, measurementIds: [ids[at]], correction: { field, value } })
  const tested = () => {
    const parts = JSON.parse(workspace.sql('SELECT parts FROM starting_points').get().parts)
    return Object.keys(parts).filter((key) => parts[key][1] === 'test')
  }
  await api.labels.cluster({ assetId })
  const options = { method: 'joint', sensors: ['drive'], epochs: 20 }
  expect((await train(options)).resumed).toBeUndefined()
  const before = tested()

  // Leaving one out would move every later block of a new split.
  await correct(30, 'excluded', true)
  await correct(50, 'level', 3)
  await correct(105, 'level', 3)
  const outcome = await train(options)
  expect(outcome.resumed).toEqual({ runId: 1, changed: 3 })
  expect(tested().toSorted()).toEqual(before.toSorted())
  // The correction in the test part is missed there, and learned by the saved model.
  expect(outcome.results[0].confusion[1][0]).toBe(1)
  const faults = (await assessStored()).slice(0, 200).flatMap(({ level }, at) => (level ? at : []))
  expect(faults).toEqual([50, 105])

  await correct(50, 'level', 0)
  expect((await train({ ...options, fresh: true, epochs: 1 })).resumed).toBeUndefined()
})

/** 150 quiet and 50 loud. The one at 40 whines, and so does the last, which no model is trained on. */
async function withWhine(target) {
  const specs = [steady(150, 1, { length: 3000 }), steady(50, 7, { length: 3000 })].flat()
  specs[40].toneHz = 2000
  const made = machine([...specs, specs[40]])
  const { api, assetId, ids } = made
  const correct = (places, field, value) =>
    api.labels.correct({
      assetId,
      measurementIds: places.map((at) => ids[at]),
      correction: { field, value },
    })
  await api.labels.cluster({ assetId })
  await correct([200], 'excluded', true)
  return { ...made, ...inProcess(made, target), correct }
}

const placesOf = (assessed, isWanted) => assessed.flatMap((one, at) => (isWanted(one) ? at : []))

test.each([undefined, 'spectral', 'mvda'])(
  'with the method %s, the model in use gives back lone corrections, and spreads them no further',
  async (method) => {
    const { correct, train, assessStored } = await withWhine('level')
    await correct([10, 40, 70, 100], 'level', 3)
    await correct([170], 'level', 0)
    await train({ method, epochs: 2 })
    const assessed = await assessStored()
    const faults = placesOf(assessed, ({ level }) => level === 3)
    const loud = range(200).filter((at) => at >= 150 && at !== 170)
    expect(faults).toEqual([10, 40, 70, 100, ...loud, 200])
    expect(assessed[170].level).toBe(0)
  },
)

test('a lone correction of a condition is given back too', async () => {
  const { correct, train, assessStored } = await withWhine('condition')
  await correct(range(200), 'condition', 'worn')
  await correct(
    range(150).filter((at) => at !== 70),
    'condition',
    'sound',
  )
  await train()
  const assessed = (await assessStored()).slice(0, 150)
  expect(placesOf(assessed, ({ condition }) => condition === 'worn')).toEqual([70])
  expect(assessed[70].notes).toContain('This follows your label on it, or on one very like it.')
})

test('a past run gives its settings, and says when its labels have changed', async () => {
  const { api, assetId, correct, train } = await withWhine('level')
  const last = async () => (await api.training.runs({ assetId }))[0]
  await train({ method: 'spectral', sensors: ['drive'], folds: 2, seed: 3 })
  expect(await last()).toMatchObject({
    settings: ['method spectral', '2 folds', 'only drive', 'seed 3'],
    labelsChanged: false,
  })
  await correct([5], 'condition', 'worn')
  expect((await last()).labelsChanged).toBe(false)
  for (const [field, value] of [
    ['level', 1],
    ['excluded', true],
  ]) {
    await correct([5], field, value)
    expect((await last()).labelsChanged).toBe(true)
    await api.labels.undo({ assetId })
    expect((await last()).labelsChanged).toBe(false)
  }
})
