import { expect, test } from 'vitest'
import { updateAsset } from '../../src-main/history/assets.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { bearingRecord, ORDERS, TWO_ENDS } from '../support/bearing-records.ts'
import { noisy } from '../support/cwru.ts'
import { fourStages, signal } from '../support/histories.ts'
import { asFiles, assetOf, windowsOf } from '../support/labelled-records.ts'
import { levelsOf, machine, testService } from '../support/machines.ts'

const KINDS = { normal: 1, 'outer-race': 2500, 'inner-race': 3500 }

const oneOfEach = (options = {}) =>
  Object.entries(KINDS).map(([condition, ringHz]) => bearingRecord(condition, ringHz, options))

const conditionsOf = (records) => records.map(({ condition }) => condition)

test('conditions use mvda, which names windows in noise, at another rate, and without a sensor', async () => {
  const service = testService()
  const { assetId, train, percentRight } = await assetOf(service, oneOfEach(), TWO_ENDS)
  const { outcome } = await train()
  expect(outcome.method).toBe('mvda')
  expect(outcome.results).toMatchObject([{ method: 'mvda', accuracy: 1 }, { method: 'spectral' }])
  expect(outcome.ranking.map(({ sensor }) => sensor)).toEqual(['drive', 'fan'])
  expect(new Set(outcome.space.map(({ label }) => label)).size).toBe(3)

  const windowsAt = (rpm) =>
    oneOfEach({ seed: 7, rpm }).flatMap((one) => windowsOf(one, 1024, 1024, 5))
  const windows = windowsAt(1770)
  const faster = oneOfEach({ seed: 8, rate: 24_000 })
  expect(await percentRight([...windows, ...noisy(windowsAt(1800), -4, 2), ...faster])).toBe(100)

  const driveOnly = windows.map((one) => ({ ...one, samples: [one.samples[0]] }))
  const { results } = await service.api.assessments.files({
    assetId,
    ...asFiles(driveOnly, [TWO_ENDS[0]]),
  })
  expect(conditionsOf(results)).toEqual(conditionsOf(windows))
  expect(results[0].notes).toContain('Left out "fan", which is missing.')
})

test('fault orders name a bearing that rings like another class, but never without a speed', async () => {
  const service = testService()
  const rings = { normal: [1, 2], 'outer-race': [2200, 2600], 'inner-race': [3600, 4200] }
  const records = Object.entries(rings).flatMap(([condition, own]) =>
    own.map((hz) => bearingRecord(condition, hz)),
  )
  const { assetId, train, answer } = await assetOf(service, records, TWO_ENDS, {
    faultOrders: ORDERS,
  })
  expect((await train()).outcome.splits).toEqual(['group'])

  const unseen = [bearingRecord('outer-race', 3900), bearingRecord('inner-race', 2400)]
  const windows = unseen.map((one) => windowsOf(one, 1024)[0])
  const results = await answer([...unseen, ...windows, { ...unseen[0], rpm: null }])
  expect(conditionsOf(results)).toEqual([...conditionsOf([...unseen, ...windows]), null])
  expect(results[0].notes).toEqual([expect.stringMatching(/judged as a new one/)])
  expect(results.at(-1).notes).toEqual([expect.stringMatching(/Give the speed/)])

  const workspace = openWorkspace(service.workspaceFolder)
  async function answersKeptAfter(settings) {
    await service.api.assessments.stored({ assetId })
    updateAsset(workspace, assetId, settings)
    return workspace.sql('SELECT count(*) FROM assessments').pluck().get()
  }
  expect(await answersKeptAfter({ machineClass: 'small' })).toBe(records.length)
  expect(await answersKeptAfter({ rpm: 1800 })).toBe(0)
  workspace.close()
  expect(await answer([{ ...unseen[0], rpm: null }])).toMatchObject([{ condition: 'outer-race' }])
})

test('as published, a lone sensor feeds both CNNs, with noise on the first', async () => {
  const [, ...faulty] = oneOfEach({ seconds: 1 })
  const { train, percentRight } = await assetOf(testService(), faulty, TWO_ENDS)
  const { outcome } = await train({ preset: 'published', sensors: ['drive'], epochs: 6, snrDb: 6 })
  expect(outcome.results[0]).toMatchObject({ method: 'mvda', foldAccuracies: [1] })
  expect(outcome.curves.at(-1).epoch).toBeGreaterThanOrEqual(2 * 6)
  expect(await percentRight(oneOfEach({ seed: 3, seconds: 0.25 }).slice(1))).toBe(100)
})

test('records with random labels score at chance', async () => {
  const random = createRandom(5)
  const records = Array.from({ length: 80 }, () => ({
    ...{ rate: 12_000, condition: random.uniform() < 0.5 ? 'a' : 'b' },
    samples: [signal(random, 1, { length: 4096, toneHz: 200 + 4000 * random.uniform() })],
  }))
  const { train } = await assetOf(testService(), records, [TWO_ENDS[0]])
  expect((await train({ method: 'mvda', folds: 2 })).outcome.results[0].accuracy).toBeLessThan(0.68)
})

test('it learns levels too, where added noise is refused', async () => {
  const { api, assetId } = machine(fourStages())
  const view = await api.labels.cluster({ assetId })
  const options = { assetId, target: 'level', method: 'mvda' }
  await expect(api.training.train({ ...options, snrDb: 0 })).rejects.toThrow(/added noise/)
  await api.training.train(options)
  expect(levelsOf({ points: await api.assessments.stored({ assetId }) })).toEqual(levelsOf(view))
})
