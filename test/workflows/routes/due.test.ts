import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { ensureSensor, listSensors } from '../../../src-main/history/assets.ts'
import { renameSensor, retireSensor } from '../../../src-main/history/corrections/sensors.ts'
import { hideAsset, unhideAsset } from '../../../src-main/history/deleted-assets.ts'
import { gradeAsset } from '../../../src-main/workflows/health/grade-asset.ts'
import { routeProgress } from '../../../src-main/workflows/routes/progress.ts'
import { routeSheet } from '../../../src-main/workflows/routes/sheet.ts'
import { DAY } from '../../support/plant.ts'
import { NOW, routePlant } from './plant.ts'

const statesOf = async (api, routeId) =>
  (await api.routes.get({ routeId })).points.map(({ sensor, state }) => `${sensor} ${state}`)

test('a point is done, then due, then missed, and a stop does not count as a reading', async () => {
  const { api, asset, visit, route, pass } = routePlant()
  const pump = asset('Pump')
  for (const daysAgo of [60, 30, 1]) visit(pump, daysAgo, { a: 1 + daysAgo / 1000 })
  const routeId = await route([
    [pump, 'A'],
    [pump, 'new'],
    [pump, 'a'],
  ])
  expect(await statesOf(api, routeId)).toEqual(['A done', 'new due'])
  pass(27.5)
  expect(await statesOf(api, routeId)).toEqual(['A due', 'new missed'])
  visit(pump, 0, { a: 0.02 })
  pass(7)
  expect(await statesOf(api, routeId)).toEqual(['A missed', 'new missed'])
  await api.measurements.enter({ assetId: pump, values: [{ sensor: 'a', unit: 'mm/s', value: 1 }] })
  expect(await api.routes.list()).toMatchObject([{ done: 1, due: 0, missed: 1, share: 0.5 }])
})

test('the overview and the route agree on when a machine is due', async () => {
  const { api, asset, visit, route } = routePlant()
  const pump = asset('Pump')
  for (const daysAgo of [60, 30, 2]) visit(pump, daysAgo, { a: 1 + daysAgo / 1000 })
  const routeId = await route([[pump, 'a']], { everyDays: 90 })
  async function daysLeft() {
    const { dueAt } = await api.routes.get({ routeId })
    expect((await api.assets.get({ assetId: pump })).round.dueAt).toBe(dueAt)
    return (dueAt - NOW) / DAY
  }
  expect(await daysLeft()).toBe(88)
  await api.plant.setInterval({ assetId: pump, measureEveryDays: 20 })
  expect(await daysLeft()).toBe(18)
  visit(pump, 1, { a: 12 })
  expect(await daysLeft()).toBe(0)
})

test('a period’s progress leaves out what was not wanted in it, and what was read after it', async () => {
  const { workspace, asset, visit, route, pass } = routePlant()
  const pump = asset('Pump')
  visit(pump, 1, { a: 1, b: 1 })
  const points = ['a', 'b'].map((sensor) => [pump, sensor])
  await route(points)
  await route(points, { name: 'Yearly', everyDays: 365 })
  pass(70)
  visit(pump, 45, { a: 1.1 })
  visit(pump, 0, { a: 1.05, b: 1.05 })
  expect(routeProgress(workspace, { from: NOW, to: NOW + 40 * DAY })).toMatchObject([
    { name: 'Monthly', points: 2, done: 1, due: 0, missed: 1, share: 0.5 },
    { name: 'Yearly', points: 2, done: 1, due: 0, missed: 0, share: 1 },
  ])
})

test('points follow a renamed or merged sensor, and come back with a deleted asset', async () => {
  const { api, workspace, asset, visit, route } = routePlant()
  const [pump, fan] = [asset('Pump'), asset('Fan')]
  visit(pump, 1, { a: 1, b: 1 })
  const routeId = await route([
    [fan, 'f'],
    [pump, 'a'],
    [pump, 'typo'],
    [pump, 'b'],
  ])
  const [a, b] = listSensors(workspace, pump)
  renameSensor(workspace, pump, a, 'drive')
  retireSensor(workspace, pump, ensureSensor(workspace, pump, { ...b, name: 'typo' }), b)
  gradeAsset(workspace, pump)
  hideAsset(workspace, fan)
  const { points } = await api.routes.get({ routeId })
  expect(points.map(({ sensor }) => sensor)).toEqual(['drive', 'b'])
  await api.routes.save({ routeId, name: 'Monthly', everyDays: 28, points })
  unhideAsset(workspace, fan, 'Fan')
  expect((await statesOf(api, routeId)).sort()).toEqual(['b done', 'drive done', 'f due'])
})

test('a route has a name of its own, and never mixes simulated and real assets', async () => {
  const { asset, route } = routePlant()
  const points = [asset('Pump'), asset('Toy', true)].map((id) => [id, 'a'])
  await expect(route(points)).rejects.toThrow('"Toy" is simulated and "Pump" is real')
  await route([])
  await expect(route([], { name: 'MONTHLY' })).rejects.toThrow('already a route named "Monthly"')
})

test('the sheet is in walking order, and keeps names as text', async () => {
  const { workspace, asset, visit, route } = routePlant()
  const pump = asset('=Pump')
  visit(pump, 1, { a: 1.234 })
  const routeId = await route([
    [pump, 'z'],
    [pump, 'a'],
  ])
  const { bytes } = await routeSheet({ workspace }, { routeId, format: 'csv' })
  const { data } = Papa.parse(Buffer.from(bytes, 'base64').toString().trim(), { header: true })
  expect(data).toMatchObject([
    { asset: "'=Pump", sensor: 'z', state: 'due', 'last value': '' },
    { sensor: 'a', state: 'done', 'last value': '1.23', unit: 'mm/s' },
  ])
})
