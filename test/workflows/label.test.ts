import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { surveyAsset } from '../../src-main/workflows/survey.ts'
import { isClustered } from '../../src-main/workflows/train/training-set.ts'
import { fourStages, steady } from '../support/histories.ts'
import { levelsOf, machine, runs } from '../support/machines.ts'

async function clustered(specs = fourStages()) {
  const { api, assetId, ids, workspaceFolder } = machine(specs)
  const view = await api.labels.cluster({ assetId })
  const correct = (from, to, field, value) =>
    api.labels.correct({
      assetId,
      measurementIds: ids.slice(from, to),
      correction: { field, value },
    })
  return { api, assetId, ids, view, correct, workspaceFolder }
}

test('clustering again never overwrites the engineer’s labels', async () => {
  const { api, assetId, correct } = await clustered()
  await correct(0, 5, 'level', 2)
  for (const method of ['plain', 'baseline']) {
    const levels = levelsOf(await api.labels.cluster({ assetId, method }))
    expect(levels.slice(0, 5)).toEqual(runs([5, 2]))
  }
})

test('a moved boundary’s levels last only as long as the boundary does', async () => {
  const { api, assetId, view } = await clustered()
  const moved = await api.labels.dragBoundaries({ assetId, boundaries: [1.5, 2.6, 20] })
  expect(levelsOf(moved).slice(100)).toEqual(runs([20, 2]))
  expect(levelsOf(await api.labels.cluster({ assetId }))).toEqual(levelsOf(moved))
  const plain = await api.labels.cluster({ assetId, method: 'plain' })
  expect(new Set(plain.points.map(({ levelOrigin }) => levelOrigin))).toEqual(
    new Set(['clustering']),
  )
  expect((await api.assets.get({ assetId })).verdict.level).toBe(3)
  expect(levelsOf(await api.labels.cluster({ assetId }))).toEqual(levelsOf(view))
})

test('levels from a moved boundary count as clustered when a score is explained', async () => {
  const { api, assetId, workspaceFolder } = await clustered()
  await api.labels.dragBoundaries({ assetId, boundaries: [0.1, 0.2, 0.3] })
  const { measurements } = surveyAsset(openWorkspace(workspaceFolder), assetId)
  expect(measurements[0].levelOrigin).toBe('boundary')
  expect(isClustered({ target: 'level', measurements })).toBe(true)
})

test.each(['baseline', 'plain'])('what is included again gets its level (%s)', async (method) => {
  const { api, assetId, correct } = await clustered()
  const whole = levelsOf(await api.labels.cluster({ assetId, method }))
  await correct(95, 105, 'excluded', true)
  const without = await api.labels.cluster({ assetId, method })
  expect(levelsOf(without).slice(95, 105)).toEqual(runs([10, null]))
  expect(levelsOf(await correct(95, 105, 'excluded', false))).toEqual(whole)
  expect(levelsOf(await api.labels.undo({ assetId }))).toEqual(levelsOf(without))
})

test('the baseline that is shown ends where any sensor rises', async () => {
  const specs = [steady(20, 1), steady(10, 2)].flat()
  const { view, ids } = await clustered(
    specs.map((one) => ({ ...one, rms: { ...one.rms, fan: 1 } })),
  )
  expect(view.clustering.baseline.toId).toBe(ids[19])
})

test('a new change ends what can be redone', async () => {
  const { api, assetId, correct } = await clustered()
  await correct(0, 1, 'level', 3)
  await api.labels.undo({ assetId })
  await correct(1, 2, 'level', 2)
  await api.labels.undo({ assetId })
  expect(levelsOf(await api.labels.redo({ assetId })).slice(0, 2)).toEqual([0, 2])
  await expect(api.labels.redo({ assetId })).rejects.toThrow(/nothing to redo/)
})

test('a dragged boundary spares brushed labels, and can be put back', async () => {
  const { api, assetId, view, correct } = await clustered()
  await correct(60, 62, 'level', 1)
  const dragged = await api.labels.dragBoundaries({ assetId, boundaries: [2.4, 2.6, 5] })
  expect(levelsOf(dragged).slice(60, 80)).toEqual(runs([2, 1], [18, 0]))
  const reset = await api.labels.dragBoundaries({ assetId, boundaries: null })
  expect(levelsOf(reset)).toEqual(levelsOf(view))
  await expect(api.labels.dragBoundaries({ assetId, boundaries: [3, 2, 4] })).rejects.toThrow(
    /ascend/,
  )
})

test('undoing and redoing any series of changes walks through the same views', async () => {
  const { api, assetId, view, correct, workspaceFolder } = await clustered(
    [steady(15, 1), steady(5, 2), steady(5, 7)].flat(),
  )
  // A brush that changes nothing is no step.
  const changesMade = openWorkspace(workspaceFolder).sql('SELECT 1 FROM label_changes')
  const steps = () => changesMade.all().length
  const brush = fc.tuple(
    fc.nat(20),
    fc.constantFrom(
      ['level', 0],
      ['level', 3],
      ['level', null],
      ['condition', 'x'],
      ['excluded', true],
      ['excluded', false],
    ),
  )
  const change = fc.oneof(
    brush.map(
      ([from, [field, value]]) =>
        () =>
          correct(from, from + 3, field, value),
    ),
    fc
      .constantFrom('plain', 'baseline')
      .map((method) => () => api.labels.cluster({ assetId, method })),
    fc.constant(() => api.labels.dragBoundaries({ assetId, boundaries: [1.01, 3, 9] })),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 6 }), async (changes) => {
      const views = [view]
      for (const apply of changes) {
        const before = steps()
        const next = await apply()
        if (steps() > before) views.push(next)
      }
      const earlier = views.slice(0, -1).reverse()
      for (const [move, expected] of [
        ['undo', earlier],
        ['redo', views.slice(1)],
        ['undo', earlier],
      ]) {
        for (const one of expected)
          expect(await api.labels[move]({ assetId })).toEqual({
            ...one,
            redo: expect.toBeOneOf([null, expect.any(String)]),
          })
      }
    }),
    { numRuns: 25 },
  )
})

test('each label keeps its history, undone steps included', async () => {
  const { api, assetId, ids, correct } = await clustered()
  await correct(0, 1, 'level', 3)
  await api.labels.undo({ assetId })
  expect((await api.measurements.get({ measurementId: ids[0] })).history).toMatchObject([
    { origin: 'engineer', value: 3, undone: true },
    { origin: 'clustering', value: 0, undone: false },
  ])
  await api.labels.undo({ assetId })
  await expect(api.labels.undo({ assetId })).rejects.toThrow(/nothing to undo/)
})

test('a brush passes over stops', async () => {
  const { correct } = await clustered(
    [steady(9, 1), steady(1, 0.01), steady(1, 1, { rpm: 0 })].flat(),
  )
  expect(levelsOf(await correct(0, 11, 'level', 1))).toEqual(runs([9, 1], [2, null]))
  await expect(correct(10, 11, 'level', 1)).rejects.toThrow(/a stop gets no label/)
})

test('excluded measurements play no part in clustering', async () => {
  const { api, assetId, correct } = await clustered(
    [steady(10, 6), steady(40, 1), steady(5, 6)].flat(),
  )
  await correct(0, 10, 'excluded', true)
  expect(levelsOf(await api.labels.cluster({ assetId }))).toEqual(runs([10, null], [40, 0], [5, 3]))
})

test('a condition is one class whatever its letter case', async () => {
  const { correct } = await clustered()
  await correct(0, 1, 'condition', 'Outer race')
  expect((await correct(1, 2, 'condition', ' outer RACE ')).points[1].condition).toBe('Outer race')
})

test('the point nearest a boundary is shown first, until the engineer has settled it', async () => {
  const near = (rms) => [{ rms: { drive: rms }, length: 8192 }]
  const { ids, view, correct } = await clustered(
    [steady(40, 1), steady(9, 2), near(1.57), near(1.51)].flat(),
  )
  expect(view.ambiguous).toEqual([ids[50], ids[49]])
  expect((await correct(50, 51, 'level', 0)).ambiguous).toEqual([ids[49]])
})
