import fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { listCases } from '../../../src-main/history/cases.ts'
import { outdatedAssets } from '../../../src-main/history/health/summaries.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { closeCase } from '../../../src-main/workflows/cases/close.ts'
import { storedSummary } from '../../../src-main/workflows/health/stored.ts'
import { updateHealth } from '../../../src-main/workflows/health/update.ts'
import { correctLabels } from '../../../src-main/workflows/label/label.ts'
import { twinsToShareWith } from '../../../src-main/workflows/sharing/likeness.ts'
import { surveyAsset } from '../../../src-main/workflows/survey.ts'
import { labelledAmong } from '../../../src-main/workflows/train/training-set.ts'
import { twinLevels } from '../../eval/twins.ts'
import { DAY } from '../../support/plant.ts'
import { NEEDS_DATA, noPublicData } from '../../support/public-data.ts'
import { scratchFolder } from '../../support/scratch.ts'

const START = Date.UTC(2024, 0, 5)

/** Pumps of one twin group, each read for its velocity at one point. */
function pumps() {
  const workspace = openWorkspace(scratchFolder())
  onTestFinished(workspace.close)
  const update = () => updateHealth({ workspace, progress() {} }, {})
  const idOf = (name, simulated = false) => ensureAsset(workspace, name, simulated).id
  return {
    workspace,
    idOf,
    update,
    /** One velocity a month. */
    read(name, velocities, { from = 0, rpm = 1480, twins = 'Feed', simulated = false, g } = {}) {
      const assetId = idOf(name, simulated)
      updateAsset(workspace, assetId, { twins, rpm })
      return velocities.map((value, at) => {
        const values = [{ sensor: 'M1H', kind: 'vibration', unit: 'mm/s', value }]
        if (g) values.push({ ...values[0], unit: 'g', value: g })
        const facts = { time: START + (from + at) * 30 * DAY, spaced: false, rpm, load: null }
        const readings = { waveforms: [], frames: [], values, file: null, group: null }
        return storeMeasurement(workspace, assetId, { ...facts, ...readings }).id
      })
    },
    async verdict(name) {
      await updateHealth({ workspace, progress() {} }, { assetIds: [idOf(name)] })
      return storedSummary(workspace, idOf(name)).summary.verdict
    },
  }
}

describe('until a sensor has a history, its twins stand in', () => {
  test.each([
    [1.1, 0],
    [1.9, null],
    [3, 1],
    [6, 2],
    [10.5, 2],
    [0.2, null],
  ])('a first reading of %s mm/s beside a twin’s 1', async (velocity, level) => {
    const plant = pumps()
    plant.read('A', [1, 1, 1])
    plant.read('B', [velocity], { from: 3 })
    expect((await plant.verdict('B')).level).toBe(level)
    expect((await plant.verdict('A')).level).toBe(0)
  })

  test('a twin with next to no high frequencies lends too, since its velocity shows it running', async () => {
    const plant = pumps()
    plant.read('A', [0.6, 0.6], { g: 0.03 })
    plant.read('B', [2.5], { g: 0.05 })
    expect((await plant.verdict('B')).level).toBe(1)
  })

  test('the verdict names the twin', async () => {
    const plant = pumps()
    plant.read('A', [1, 1])
    plant.read('B', [3])
    expect((await plant.verdict('B')).reasons).toEqual([
      'Velocity 3 mm/s at M1H, 3 × the baseline of its twin A: Mild.',
    ])
  })

  test('twins that were all read once clear nobody, and the loud one is Mild', async () => {
    const plant = pumps()
    for (const [name, velocity] of Object.entries({ A: 1, B: 1.1, C: 7 }))
      plant.read(name, [velocity])
    const levels = []
    for (const name of 'ABC') levels.push((await plant.verdict(name)).level)
    expect(levels).toEqual([null, null, 1])
  })

  test('one smooth twin among several faults nobody, not even for a moment', async () => {
    const plant = pumps()
    plant.read('A', [0.5, 0.5])
    for (const name of 'BCDE') plant.read(name, [1.6, 1.6])
    await plant.update()
    expect([...'ABCDE'].flatMap((name) => listCases(plant.workspace, plant.idOf(name)))).toEqual([])
  })

  test.each([
    ['stood', [0.2, 0.2], {}],
    ['is of another group', [1, 1], { twins: 'Cooling' }],
    ['is simulated', [1, 1], { simulated: true }],
    ['ran at half the speed', [1, 1], { rpm: 740 }],
  ])('a machine that %s neither raises nor clears', async (_, velocities, more) => {
    const plant = pumps()
    plant.read('A', velocities, more)
    plant.read('B', [3])
    expect((await plant.verdict('B')).level).toBeNull()
  })
})

describe('a machine that was louder than its twins from the start', () => {
  async function loudPump() {
    const plant = pumps()
    plant.read('A', [1, 1, 1])
    const ids = plant.read('B', [3.2, 3.3, 3.1, 3.2, 3.3, 3.2, 3.2, 3.3])
    expect((await plant.verdict('B')).level).toBe(1)
    return { ...plant, ids }
  }

  test('never takes that for its baseline, and has one case', async () => {
    const plant = await loudPump()
    expect(listCases(plant.workspace, plant.idOf('B'))).toMatchObject([{ status: 'open' }])
  })

  test('is normal once the engineer says so, and so is a new twin like it', async () => {
    const plant = await loudPump()
    closeCase(plant.workspace, { number: listCases(plant.workspace, plant.idOf('B'))[0].number })
    plant.read('B', [3.2], { from: 8 })
    plant.read('C', [3.3], { from: 8 })
    expect([(await plant.verdict('B')).level, (await plant.verdict('C')).level]).toEqual([0, 0])
  })

  test('is judged alone when it leaves the group, or its twin is labelled as damaged', async () => {
    const plant = await loudPump()
    updateAsset(plant.workspace, plant.idOf('A'), { twins: null })
    expect((await plant.verdict('B')).level).toBe(0)
    updateAsset(plant.workspace, plant.idOf('A'), { twins: 'FEED' })
    expect((await plant.verdict('B')).level).toBe(1)
    correctLabels(plant.workspace, plant.idOf('A'), [1, 2, 3], { field: 'level', value: 2 })
    expect((await plant.verdict('B')).level).toBe(0)
  })
})

test.each([
  ['level', 0, [2, 0.8]],
  ['level', 0, [0.8, 2]],
  ['condition', 'normal', [2, 0.8]],
  ['condition', 'normal', [0.8, 2]],
])(
  'two unlike readings labelled with the %s %s are both normal: %j',
  async (field, value, known) => {
    const plant = pumps()
    correctLabels(plant.workspace, plant.idOf('A'), plant.read('A', known), { field, value })
    plant.read('A', [2.9], { from: 2 })
    expect((await plant.verdict('A')).level).toBe(0)
    expect(listCases(plant.workspace, plant.idOf('A'))).toEqual([])
    plant.read('A', [9], { from: 3 })
    expect((await plant.verdict('A')).level).toBe(2)
  },
)

test('grading settles, on levels that do not depend on when it ran', async () => {
  const history = fc.array(fc.constantFrom(0.2, 1, 1.4, 2.6, 3, 6), { minLength: 1, maxLength: 4 })
  const property = fc.asyncProperty(fc.tuple(history, history, history), async (histories) => {
    const [atOnce, inTurn] = [pumps(), pumps()]
    for (const [at, name] of [...'ABC'].entries()) {
      atOnce.read(name, histories[at])
      inTurn.read(name, histories[at])
      await inTurn.update()
    }
    await atOnce.update()
    expect(outdatedAssets(atOnce.workspace)).toEqual([])
    for (const name of 'ABC') {
      expect((await inTurn.verdict(name)).level).toBe((await atOnce.verdict(name)).level)
    }
  })
  await fc.assert(property, { numRuns: 8 })
})

test('a model is shared with the twins that have been measured', () => {
  const plant = pumps()
  plant.read('A', [1])
  plant.read('C', [])
  expect(() => twinsToShareWith(plant.workspace, plant.idOf('A'), 9)).toThrow(/no twin that has/)
  plant.read('B', [1])
  expect(twinsToShareWith(plant.workspace, plant.idOf('A'), 9)).toEqual([plant.idOf('B')])
})

test.skipIf(noPublicData)(`real pumps are told from their healthy twin ${NEEDS_DATA}`, async () => {
  const { healthy, faulty } = await twinLevels()
  expect(healthy).toEqual([0, 0])
  expect(faulty.filter((level) => level > 0)).toHaveLength(9)
})

test('a confirmed case teaches its fault to twins, with their baselines as the healthy class', async () => {
  const plant = pumps()
  plant.read('A', [1, 1, 1, 4, 5])
  plant.read('B', [1, 1, 1])
  await plant.update()
  const [{ number }] = listCases(plant.workspace, plant.idOf('A'))
  closeCase(plant.workspace, { number, outcome: 'confirmed', found: 'unbalance' })
  const surveys = ['A', 'B'].map((name) => surveyAsset(plant.workspace, plant.idOf(name)))
  const conditions = labelledAmong(surveys, 'condition').map((own) =>
    own.map((one) => one.condition),
  )
  expect(conditions).toEqual([
    ['normal', 'normal', 'normal', 'unbalance', 'unbalance'],
    ['normal', 'normal', 'normal'],
  ])
})
