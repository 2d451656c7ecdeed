import { expect, onTestFinished, test } from 'vitest'
import { PLANT_ROUTES } from '../../src-main/acquisition/plant/roster.ts'
import { simulateYear } from '../../src-main/acquisition/plant/year.ts'
import { ensureAsset, listAssets, updateAsset } from '../../src-main/history/assets.ts'
import { listCases } from '../../src-main/history/cases.ts'
import { listDeleted } from '../../src-main/history/deleted-assets.ts'
import { listRoutes } from '../../src-main/history/routes/routes.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { DAY_MS, SIMULATED_PLANT } from '../../src-main/vocabulary.ts'
import { deleteAsset } from '../../src-main/workflows/plant/deletion.ts'
import { plantOverview } from '../../src-main/workflows/plant/overview.ts'
import { saveRoute } from '../../src-main/workflows/routes/save-route.ts'
import { simulatePlant } from '../../src-main/workflows/simulated-plant/make.ts'
import { removeSimulatedPlant } from '../../src-main/workflows/simulated-plant/remove.ts'
import { scratchFolder } from '../support/scratch.ts'

function newContext() {
  const workspace = openWorkspace(scratchFolder())
  onTestFinished(workspace.close)
  return { workspace, progress() {} }
}

test('the engine judges the simulated plant, and removing it leaves the rest as it was', async () => {
  const context = newContext()
  const { workspace } = context
  const real = ensureAsset(workspace, 'Feed pump B', false)
  updateAsset(workspace, real.id, { area: `${SIMULATED_PLANT} / Boiler house` })
  ensureAsset(workspace, 'Simulated gearbox', true)
  saveRoute(workspace, { name: 'Own', everyDays: 7, points: [{ assetId: real.id, sensor: 'a' }] })
  const before = [listAssets(workspace), listRoutes(workspace)]

  const { assetIds } = await simulatePlant(context, { seed: 1, small: true })
  const made = plantOverview(workspace).filter(({ id }) => assetIds.includes(id))
  for (const asset of made) {
    expect(asset).toMatchObject({ simulated: true, verdict: { updating: false } })
    expect(Date.now() - asset.lastMeasured).toBeGreaterThanOrEqual(0)
    expect(Date.now() - asset.lastMeasured).toBeLessThan(7 * DAY_MS)
  }
  const standing = ({ name, id, verdict }) => [
    name,
    [verdict.level > 0, ...listCases(workspace, id)],
  ]
  expect(Object.fromEntries(made.map(standing))).toMatchObject({
    'SIM Feed pump A': [false],
    'SIM Feed pump B': [true, { status: 'open', fault: 'outer-race', workOrder: 'SIM-4417' }],
    'SIM Forced draught fan': [
      false,
      { status: 'closed', outcome: 'confirmed', found: 'unbalance' },
    ],
    'SIM Conveyor drive': [false],
    'SIM Switchboard 2': [true, { status: 'open', sensor: 'conveyor feeder', reviewed: false }],
  })
  expect(made.filter(({ verdict }) => verdict.level === null)).toEqual([])
  expect(listRoutes(workspace)).toHaveLength(2)

  deleteAsset(workspace, assetIds[0])
  expect(removeSimulatedPlant(context)).toEqual({ removed: 5 })
  expect([listAssets(workspace), listRoutes(workspace)]).toEqual(before)
  expect(listDeleted(workspace)).toEqual([])
})

test('it takes over no asset that has one of its names', async () => {
  const context = newContext()
  const own = ensureAsset(context.workspace, 'sim switchboard 2', false)
  await expect(simulatePlant(context, { seed: 1, small: true })).rejects.toThrow(
    'needs the name "sim switchboard 2"',
  )
  expect(listAssets(context.workspace)).toEqual([own])
})

test('a seed gives one plant, whose twins are built alike and read apart', () => {
  const [route] = PLANT_ROUTES
  const yearOf = (tag, seed) => {
    const listed = { ...route.machines.find((one) => one.tag === tag), firstVisit: 11 }
    const machines = route.machines.map((one) => (one.tag === tag ? listed : one))
    const { machine, visits } = simulateYear({ ...route, machines }, listed, { seed, now: 1.7e12 })
    return { bearings: machine.bearings, samples: visits[11][0].waveforms[0].samples.slice(0, 9) }
  }
  const [a, twin] = [yearOf('P-101A', 1), yearOf('P-101C', 1)]
  expect(yearOf('P-101A', 1)).toEqual(a)
  expect(yearOf('P-101A', 2).bearings).not.toEqual(a.bearings)
  expect(twin.bearings).toEqual(a.bearings)
  expect(twin.samples).not.toEqual(a.samples)
})
