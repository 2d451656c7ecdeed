import { expect, test } from 'vitest'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { DAY } from '../../support/plant.ts'
import { monthlyAsset, valueOf } from '../../support/plant-readings.ts'
import { overall, velocity } from '../../support/readings.ts'

function reviewing(velocities, settings) {
  const asset = monthlyAsset(settings)
  const { api, assetId } = asset
  const read = (...values) => asset.add(values.map((value) => valueOf(value)))
  read(...velocities)
  async function list() {
    await asset.summary()
    const exceptions = await api.review.exceptions()
    expect(await api.review.count()).toBe(exceptions.length)
    return exceptions
  }
  const accept = ({ case: item, stamp }) =>
    api.review.accept({ assetId, number: item?.number, stamp })
  return { ...asset, read, list, accept }
}

test('exceptions come worst first, and then the most critical', async () => {
  const { workspace, list } = reviewing([1, 1, 1, 1, 2.2])
  const machines = [
    ['doubted', 12, null],
    ['worn', 3.5, null],
    ['vital', 3.5, 'high'],
    ['wrecked', 9, 'low'],
    ['well', 1, 'high'],
  ]
  for (const [name, value, criticality] of machines) {
    const { id } = ensureAsset(workspace, name, false)
    updateAsset(workspace, id, { criticality, machineClass: value > 11 ? null : 'medium-rigid' })
    for (const day of [0, 30])
      storeMeasurement(
        workspace,
        id,
        overall(Date.UTC(2024, 0, 1) + day * DAY, [velocity('M1H', value)]),
      )
  }
  expect((await list()).map(({ asset, kind }) => `${asset} ${kind}`)).toEqual([
    'wrecked case',
    'vital case',
    'worn case',
    'pump again',
    'doubted doubt',
  ])
})

test('an accepted case keeps its level, and is listed again only when it worsens', async () => {
  const asset = reviewing([1, 1, 3.5], { machineClass: 'medium-rigid' })
  const [seen] = await asset.list()
  await asset.accept(seen)
  asset.read(3.6)
  expect(await asset.list()).toEqual([])
  expect((await asset.verdict()).level).toBe(2)

  asset.read(6)
  expect(await asset.list()).toMatchObject([{ level: 3, case: { number: seen.case.number } }])
  await expect(asset.accept(seen)).rejects.toThrow('has just worsened')
})

test('a doubt that has been seen comes back with the next reading, or when that is undone', async () => {
  const asset = reviewing([12, 12])
  await asset.accept((await asset.list())[0])
  expect(await asset.list()).toEqual([])
  await asset.api.review.takeBack({ assetId: asset.assetId })
  await asset.accept((await asset.list())[0])
  asset.read(12)
  expect(await asset.list()).toMatchObject([{ kind: 'doubt', case: null }])
})

test('taking a dismissal back restores the level and the exception', async () => {
  const asset = reviewing([1, 1, 1, 1, 2.2, 2.3])
  const [
    {
      case: { number },
      level,
    },
  ] = await asset.list()
  await asset.api.cases.close({ number, outcome: 'false-alarm' })
  expect(await asset.list()).toEqual([])
  expect((await asset.verdict()).level).toBe(0)

  await asset.api.review.takeBack({ assetId: asset.assetId, number })
  expect(await asset.list()).toMatchObject([{ level, case: { number, status: 'open' } }])
})
