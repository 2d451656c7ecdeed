import { expect, test } from 'vitest'
import { ensureAsset, ensureSensor } from '../../../src-main/history/assets.ts'
import { listBands, storeBand } from '../../../src-main/history/bands.ts'
import { sensorLimits, storeSensorLimits } from '../../../src-main/history/health/limits.ts'
import * as routes from '../../../src-main/history/routes/routes.ts'
import { copySetUp, editAssets } from '../../../src-main/workflows/register/revise-many.ts'
import { saveSetUp, setUpOf } from '../../../src-main/workflows/set-up/set-up.ts'
import { registerBench } from './bench.ts'

async function pumps() {
  const bench = registerBench()
  await bench.load([
    'asset,area,tag,rpm,class,template,bearing,make,serial,sensors',
    'A,Hall,P-1,2960,small,pump,6205,KSB,001,',
    'B,Yard,P-2,990,,,,,002,Foot [vertical]',
    'C,Yard,P-3,,,,,,,',
  ])
  return { ...bench, ids: ['A', 'B', 'C'].map(bench.idOf) }
}

test('many assets get the same values, and keep the rest', async () => {
  const { context, ids, plant } = await pumps()
  const edit = (values, more = {}) => editAssets(context, { assetIds: ids, values, ...more })
  const before = plant()
  const values = { Speed: '2960', area: '(none)' }
  expect(edit(values, { dryRun: true })).toMatchObject({ updated: 3, stored: false })
  expect(plant()).toEqual(before)
  edit(values)
  expect(plant()).toEqual(before.map((one) => ({ ...one, rpm: 2960, area: null })))
  expect(edit({ 'zone limits': '1/2/3' })).toMatchObject({
    updated: 1,
    rejected: [{ asset: 'B' }, { asset: 'C' }],
  })
  expect(() => edit({ tag: 'P-9' })).toThrow(/not something that assets can share/)
})

test('a copy makes twins, which keep what is their own', async () => {
  const { context, workspace, ids, entry } = await pumps()
  const simulated = ensureAsset(workspace, 'Rig', true).id
  const copy = () => copySetUp(context, { sourceId: ids[0], assetIds: [ids[1], simulated] })
  expect(copy().rejected).toMatchObject([{ asset: 'Rig' }])
  const [source, twin] = [entry('A'), entry('B')]
  expect(source.twins).toBe('A')
  expect(twin).toMatchObject({
    area: 'Yard',
    tag: 'P-2',
    twins: 'A',
    rpm: 2960,
    machineClass: 'small',
  })
  expect(twin.nameplate).toMatchObject({ make: 'KSB', serial: '002' })
  expect(twin.machine).toMatchObject({
    ...source.machine,
    placements: [...source.machine.placements, { sensor: 'Foot' }],
  })
  expect(copy()).toMatchObject({ updated: 0, unchanged: 1 })
})

test('a band is copied, and previewed, even where nothing else differs', async () => {
  const { context, workspace, ids } = await pumps()
  const copy = () => copySetUp(context, { sourceId: ids[0], assetIds: [ids[2]] })
  copy()
  const band = {
    name: 'Vanes',
    sensor: null,
    quantity: 'velocity',
    from: 4.8,
    to: 5.2,
    axis: 'orders',
    limits: [2, 4, null],
  }
  storeBand(workspace, ids[0], band)
  expect(copy().assets).toMatchObject([
    { asset: 'C', changes: [{ to: 'Vanes 4.8–5.2 orders 2/4/– mm/s' }] },
  ])
  expect(listBands(workspace, ids[2])).toMatchObject([band])
})

test('limits reach a twin’s sensor at once or with its first reading, but never in another unit', async () => {
  const { context, workspace, ids } = await pumps()
  const [a, b, c] = ids
  const sensor = (assetId, unit) =>
    ensureSensor(workspace, assetId, { name: 'M1H', kind: 'vibration', unit }).id
  const limits = { velocity: [3, 5, null], peak: [1, 2, 4] }
  for (const [indicator, levels] of Object.entries(limits)) {
    storeSensorLimits(workspace, sensor(a, 'g'), indicator, levels)
  }
  const probe = sensor(b, 'µm')
  const { notes } = copySetUp(context, { sourceId: a, assetIds: [b, c] })
  expect(notes).toEqual([expect.stringMatching(/^B: The limits of M1H in g were not copied/)])
  expect(sensorLimits(workspace, b).get(probe)).toEqual({ velocity: limits.velocity })
  const first = sensor(c, 'm/s²')
  expect(sensorLimits(workspace, c).get(first)).toEqual(limits)
})

test('a twin that would have too many bands is refused in the preview, and alone', async () => {
  const { context, workspace, ids } = await pumps()
  const band = { sensor: null, quantity: 'velocity', from: 10, to: 20, axis: 'Hz', limits: null }
  for (let at = 0; at < 10; at++) storeBand(workspace, ids[at % 2], { ...band, name: `B${at}` })
  for (const dryRun of [true, false]) {
    const { rejected } = copySetUp(context, { sourceId: ids[0], assetIds: ids, dryRun })
    expect(rejected).toMatchObject([{ asset: 'B', reason: expect.stringMatching(/8 bands/) }])
  }
  expect(listBands(workspace, ids[2])).toHaveLength(5)
})

test('a point that is renamed before its first reading keeps its place on a route', async () => {
  const { workspace, ids } = await pumps()
  routes.storeRoute(workspace, null, { name: 'Yard', everyDays: 30 })
  routes.storePoints(workspace, 1, [{ assetId: ids[1], sensor: 'Foot' }], 0)
  const setUp = setUpOf(workspace, ids[1])
  setUp.machine.placements[0].sensor = 'Base'
  saveSetUp(workspace, ids[1], setUp)
  expect(routes.pointsOfRoute(workspace, 1)).toMatchObject([{ sensor: 'Base' }])
})
