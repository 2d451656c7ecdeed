import { expect, test } from 'vitest'
import { START, steady, storeHistory } from '../support/histories.ts'
import { machine } from '../support/machines.ts'

async function verdictAfter(stages, settings) {
  const { api, assetId } = machine([steady(20, 1), ...stages].flat(), settings)
  await api.labels.cluster({ assetId })
  return (await api.assets.get({ assetId })).verdict
}

test('is the worst level in two of the last three', async () => {
  const verdict = await verdictAfter([steady(2, 7), steady(1, 1)])
  expect(verdict).toMatchObject({
    level: 3,
    action: expect.stringMatching(/^Stop the machine and repair it/),
  })
})

test('one odd reading does not set it, but is pointed out', async () => {
  const verdict = await verdictAfter([steady(1, 7)])
  expect(verdict).toMatchObject({
    level: 0,
    cautions: [expect.stringMatching(/alone reads Fault/)],
  })
})

test('is the latest alone where measurements are days apart', async () => {
  expect((await verdictAfter([steady(1, 7, { time: START + 7 * 86_400_000 })])).level).toBe(2)
})

test('a stop does not clear a fault', async () => {
  const verdict = await verdictAfter([steady(3, 7), steady(5, 0.01)])
  expect(verdict).toMatchObject({ level: 3, stopped: true })
})

test('nor does a reading so faint that the machine may be idling', async () => {
  const verdict = await verdictAfter([steady(3, 7), steady(5, 0.15)])
  expect(verdict).toMatchObject({ level: 3, cautions: [expect.stringMatching(/far quieter/)] })
})

test('a sensor that dies does not take its fault with it, until the engineer says so', async () => {
  const reading = (drive) => Array(4).fill({ rms: { drive, fan: 0.8 } })
  const { api, assetId, ids } = machine([steady(20, 1), reading(8), reading(0)].flat())
  await api.labels.cluster({ assetId })
  const verdict = async () => (await api.assets.get({ assetId })).verdict
  expect(await verdict()).toMatchObject({
    level: 3,
    cautions: [expect.stringMatching(/from drive/)],
  })
  const correction = { field: 'level', value: 0 }
  await api.labels.correct({ assetId, measurementIds: ids.slice(-1), correction })
  expect((await verdict()).level).toBe(0)
})

test('the engineer’s label on the latest measurement is not outvoted', async () => {
  const { api, assetId, ids } = machine(steady(20, 1))
  await api.labels.cluster({ assetId })
  const correction = { field: 'level', value: 3 }
  await api.labels.correct({ assetId, measurementIds: ids.slice(-1), correction })
  expect((await api.assets.get({ assetId })).verdict.level).toBe(3)
})

test('recurring knocks are pointed out', async () => {
  const verdict = await verdictAfter(Array(4).fill([steady(1, 9), steady(2, 1)].flat()))
  expect(verdict).toMatchObject({
    level: 0,
    cautions: [expect.stringMatching(/spiked above normal/)],
  })
})

test('a rise beyond what the model knows is graded against the baseline', async () => {
  const { api, assetId, workspaceFolder } = machine([steady(40, 1), steady(20, 2)].flat())
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  storeHistory(workspaceFolder, steady(3, 10, { time: START + 1e6 }))
  expect((await api.assessments.stored({ assetId })).at(-1).level).toBeNull()
  expect((await api.assets.get({ assetId })).verdict.level).toBe(3)
})

test('the ISO zone condemns a machine without labels, but never clears one', async () => {
  const levelAt = async (rms) => {
    const { api, assetId } = machine(steady(3, rms, { length: 12_000, toneHz: 50 }), {
      machineClass: 'small',
    })
    return (await api.assets.get({ assetId })).verdict.level
  }
  expect([await levelAt(0.3), await levelAt(0.01)]).toEqual([3, null])
})

test('old plain labels do not speak for new measurements, and the overview puts the worst first', async () => {
  const { api, assetId, workspaceFolder } = machine(steady(20, 1), { name: 'a: grown' })
  const others = { 'b: well': steady(20, 1), 'c: ill': [steady(20, 1), steady(3, 7)].flat() }
  await api.labels.cluster({ assetId, method: 'plain' })
  for (const [name, specs] of Object.entries(others)) {
    await api.labels.cluster(storeHistory(workspaceFolder, specs, { name }))
  }
  storeHistory(workspaceFolder, steady(3, 2, { time: START + 1e6 }), { name: 'a: grown' })
  const overview = await api.assets.overview()
  expect(overview.map(({ name, verdict }) => [name, verdict.level])).toEqual([
    ['c: ill', 3],
    ['a: grown', 1],
    ['b: well', 0],
  ])
})

test('measurements that are only their own baseline are not called normal', async () => {
  const { api, assetId } = machine(steady(3, 1.5))
  await api.labels.cluster({ assetId })
  expect((await api.assets.get({ assetId })).verdict).toMatchObject({
    level: null,
    reasons: [expect.stringMatching(/baseline/)],
  })
})

test('plain clustering, which finds four levels in any machine, does not move the verdict', async () => {
  const { api, assetId } = machine(steady(30, 1))
  await api.labels.cluster({ assetId, method: 'plain' })
  expect((await api.assets.get({ assetId })).verdict.level).toBe(0)
})
