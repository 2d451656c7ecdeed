import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ensureAsset, updateAsset } from '../../../src-main/history/assets.ts'
import { listCases } from '../../../src-main/history/cases.ts'
import { storeEvent } from '../../../src-main/history/events.ts'
import { storeMeasurement } from '../../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../../src-main/history/workspace.ts'
import { gradeAsset } from '../../../src-main/workflows/health/grade-asset.ts'
import { storedSummary } from '../../../src-main/workflows/health/stored.ts'
import { healthHistory } from '../../../src-main/workflows/health/views.ts'
import { DAY, HOUR } from '../../support/plant.ts'
import { scratchFolder } from '../../support/scratch.ts'

const workspace = openWorkspace(scratchFolder())
workspace.sql('PRAGMA synchronous = OFF').run()
let assets = 0

/** Stretches of one gain each, for two sensors; among them stops, knocks and lasting rises. */
const gains = fc.constantFrom(1, 1, 1, 1.2, 2, 3.5, 9, 0.02)
const history = fc.record({
  stepMs: fc.constantFrom(HOUR, 30 * DAY),
  machineClass: fc.constantFrom(null, 'medium-rigid'),
  repairAfter: fc.option(fc.nat(20)),
  stretches: fc.array(
    fc.record({
      a: gains,
      b: gains,
      count: fc.integer({ min: 1, max: 4 }),
      rpm: fc.constantFrom(1500, 1500, 1200),
    }),
    { minLength: 1, maxLength: 6 },
  ),
})

const START = Date.UTC(2022, 0, 3)

function readingsOf({ stepMs, stretches }, sensors = ['a', 'b']) {
  const visits = [{ a: 1, b: 1, count: 3, rpm: 1500 }, ...stretches].flatMap((one) =>
    Array(one.count).fill(one),
  )
  return visits.flatMap((visit, at) =>
    sensors.map((sensor, place) => ({
      time: START + at * stepMs + place * 60_000,
      rpm: visit.rpm,
      values: [
        {
          sensor,
          kind: 'vibration',
          unit: 'mm/s',
          value: (visit[sensor] ?? 1) * (1 + Math.sin(at + place) / 30),
        },
      ],
    })),
  )
}

function graded({ stepMs, machineClass, repairAfter }, readings, { afterEach = false } = {}) {
  const { id: assetId } = ensureAsset(workspace, `asset ${++assets}`, false)
  updateAsset(workspace, assetId, { machineClass })
  if (repairAfter !== null) {
    storeEvent(workspace, assetId, {
      kind: 'repair',
      time: START + (repairAfter + 0.9) * stepMs,
      afterId: 0,
      note: '',
    })
  }
  for (const reading of readings) {
    storeMeasurement(workspace, assetId, {
      spaced: false,
      file: 'log',
      load: null,
      group: null,
      waveforms: [],
      frames: [],
      ...reading,
    })
    if (afterEach) gradeAsset(workspace, assetId)
  }
  gradeAsset(workspace, assetId)
  const { level, sensor, sensors, cause } = storedSummary(workspace, assetId).summary.verdict
  const byName = (all) =>
    Object.fromEntries(all.map(({ name, level, problem }) => [name, { level, problem }]))
  return {
    verdict: { level, sensor, cause, sensors: byName(sensors) },
    levels: healthHistory(workspace, assetId).measurements.map(({ level }) => level),
    openCases: listCases(workspace, assetId)
      .filter(({ status }) => status === 'open')
      .map(({ cause, level }) => `${cause} ${level}`)
      .sort(),
  }
}

test('the order of arrival does not change the verdict', () => {
  const shuffled = history.chain((one) => {
    const readings = readingsOf(one)
    return fc.tuple(fc.constant(one), fc.shuffledSubarray(readings, { minLength: readings.length }))
  })
  fc.assert(
    fc.property(shuffled, ([one, readings]) => {
      expect(graded(one, readings, { afterEach: true })).toEqual(graded(one, readingsOf(one)))
    }),
  )
})

test('grading step by step equals grading afresh', () => {
  fc.assert(
    fc.property(history, (one) => {
      expect(graded(one, readingsOf(one), { afterEach: true })).toEqual(
        graded(one, readingsOf(one)),
      )
    }),
  )
})

test('and does so across checkpoints, with late data in a long history', () => {
  const one = { stepMs: HOUR, machineClass: null, repairAfter: 2300 }
  const stretches = [1, 3.5, 1, 9].map((a) => ({ a, b: 1, count: 620, rpm: 1500 }))
  const readings = readingsOf({ ...one, stretches }, ['a'])
  const late = [...readings.slice(0, 1240), ...readings.slice(1250), ...readings.slice(1240, 1250)]
  expect(graded(one, late, { afterEach: true })).toEqual(graded(one, readings))
})

test('adding healthy sensors never lowers it', () => {
  fc.assert(
    fc.property(history, (one) => {
      const alone = graded(one, readingsOf(one)).verdict.level
      const withOthers = graded(one, readingsOf(one, ['a', 'b', 'c', 'd'])).verdict.level
      expect(withOthers ?? 0).toBeGreaterThanOrEqual(alone ?? 0)
    }),
    { numRuns: 200 },
  )
})
