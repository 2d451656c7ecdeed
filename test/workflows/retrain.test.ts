import { expect, test } from 'vitest'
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
