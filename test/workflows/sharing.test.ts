import { expect, test } from 'vitest'
import { fourStages, steady, storeHistory } from '../support/histories.ts'
import { levelsOf, runs, testService } from '../support/machines.ts'

const G = 9.80665

/** The same history from sensors that read m/s², and whose names have capitals. */
const inMetres = (specs) =>
  specs.map(({ rms }) => ({ unit: 'm/s²', rms: { Drive: G * rms.drive, Fan: G * rms.fan } }))

function plant() {
  const { api, workspaceFolder } = testService()
  const add = (name, specs) => storeHistory(workspaceFolder, specs, { name }).assetId
  async function labelled(name, specs) {
    const assetId = add(name, specs)
    await api.labels.cluster({ assetId })
    return assetId
  }
  const share = ([assetId, ...others], more = {}) =>
    api.experiments.share({ assetId, others, target: 'level', method: 'spectral', ...more })
  return { api, add, labelled, share }
}

test('like machines share one model across units, and one without labels is told that it was never tested', async () => {
  const { api, add, labelled, share } = plant()
  const ids = [await labelled('A', fourStages()), await labelled('B', inMetres(fourStages()))]
  const borrower = add('C', inMetres([steady(10, 0.5), steady(5, 4)].flat()))
  const { outcome } = await share([...ids, borrower])
  expect(outcome.machines).toMatchObject([
    { name: 'A', own: true, labelled: 120 },
    { name: 'B', own: false, labelled: 120 },
    { name: 'C', labelled: 0, accuracy: null },
  ])
  for (const { accuracy } of outcome.machines.slice(0, 2))
    expect(accuracy.spectral).toBeGreaterThan(0.95)
  expect(outcome.meaning).toMatch(/whole machines/)
  expect(outcome.meaning).not.toMatch(/never tested/)

  const [borrowed] = await api.training.runs({ assetId: borrower })
  expect(borrowed.outcome.meaning).toMatch(/never tested on this machine/)
  const points = await api.assessments.stored({ assetId: borrower })
  expect(levelsOf({ points })).toEqual(runs([10, 0], [5, 3]))
  const { verdict } = await api.assets.get({ assetId: borrower })
  expect(verdict.cautions).toContainEqual(expect.stringMatching(/no score on this machine/))
})

test('a held-out machine plays no part in its own score', async () => {
  const { add, share, api } = plant()
  const tones = [steady(12, 1, { toneHz: 1000 }), steady(12, 1, { toneHz: 4000 })].flat()
  const ids = []
  // The two machines call the same sounds by opposite names.
  for (const names of [
    ['cage', 'gear'],
    ['gear', 'cage'],
  ]) {
    const assetId = add(names[0], tones)
    const { points } = await api.labels.view({ assetId })
    for (const [half, value] of names.entries()) {
      const measurementIds = points.slice(12 * half, 12 * half + 12).map(({ id }) => id)
      await api.labels.correct({
        assetId,
        measurementIds,
        correction: { field: 'condition', value },
      })
    }
    ids.push(assetId)
  }
  const { outcome } = await share(ids, { target: 'condition', method: undefined })
  for (const { accuracy } of outcome.machines) expect(accuracy).toEqual({ mvda: 0, spectral: 0 })
})

test('a machine is not scored where the others have only been healthy', async () => {
  const { labelled, share } = plant()
  const ids = [await labelled('worn', fourStages()), await labelled('sound', steady(30, 0.5))]
  const { outcome } = await share(ids)
  expect(outcome.machines.map(({ accuracy }) => accuracy)).toEqual([null, { spectral: 1 }])
  expect(outcome.meaning).toMatch(
    /never tested on this machine.*Only one machine has Mild, Moderate, Fault/,
  )
})

test('unlike machines are refused with the difference, and nothing is recorded', async () => {
  const { api, add, labelled, share } = plant()
  const ids = [await labelled('A', fourStages()), await labelled('B', fourStages())]
  const { assetId: simulated } = await api.imports.simulate({ asset: 'rig', count: 2, seed: 1 })
  const refusals = [
    [add('renamed', [{ rms: { drive: 1, top: 1 } }]), '"renamed" has no sensor named "fan"'],
    [add('velocity', steady(2, 1, { unit: 'mm/s' })), 'in g on "A", but vibration in mm/s'],
    [add('slow', steady(2, 0.5, { rateHz: 6000, length: 2048 })), 'sampled at 6000 Hz'],
    [simulated, '"rig" is simulated and "A" is real'],
  ]
  for (const [other, reason] of refusals)
    await expect(share([...ids, other])).rejects.toThrow(reason)
  await expect(share([ids[0], add('bare', steady(2, 0.5))])).rejects.toThrow('Fewer than two')
  expect(await api.training.runs({ assetId: ids[0] })).toEqual([])

  const isLike = async (sensors) =>
    (await api.experiments.likeMachines({ assetId: ids[0], sensors })).some(
      ({ name, difference }) => name === 'renamed' && difference === null,
    )
  expect([await isLike(), await isLike(['drive'])]).toEqual([false, true])
})
