import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRandom } from '../../src-main/signal/random.ts'
import { importBearing, labelLives } from '../support/femto.ts'
import { fourStages, signal, steady } from '../support/histories.ts'
import { levelsOf, machine, runs, testService } from '../support/machines.ts'
import { NEEDS_DATA, noPublicData } from '../support/public-data.ts'

function cluster(stages, options = {}, settings = {}) {
  const { api, assetId } = machine(stages.flat(), settings)
  return api.labels.cluster({ assetId, ...options })
}
const levels = async (...given) => levelsOf(await cluster(...given))

describe('baseline', () => {
  test('grades a life in four stages, with memberships that agree', async () => {
    const view = await cluster(fourStages())
    expect(levelsOf(view)).toEqual(runs([60, 0], [20, 1], [20, 2], [20, 3]))
    for (const { level, memberships } of view.points)
      expect(memberships[level]).toBeGreaterThan(0.9)
  })

  test('gives healthy data one level, whatever its scale and length', async () => {
    const scale = fc.double({ min: 0.01, max: 2, noNaN: true })
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 80 }), scale, async (count, rms) => {
        const view = await cluster(steady(count, rms))
        expect(levelsOf(view)).toEqual(runs([count, 0]))
        expect(view.clustering.centres.filter(Boolean)).toHaveLength(1)
      }),
      { numRuns: 12 },
    )
  })

  test('does not call a slight rise a fault, nor cut one population in three', async () => {
    expect(await levels([steady(50, 1), steady(30, 1.8)])).toEqual(runs([50, 0], [30, 1]))
    expect(await levels([steady(50, 1), steady(30, 7)])).toEqual(runs([50, 0], [30, 3]))
  })

  test('does not read a loud run-in as damage', async () => {
    expect(await levels([steady(6, 2), steady(194, 1)])).toEqual(runs([200, 0]))
  })

  test('does not take early damage into the baseline', async () => {
    expect(await levels([steady(8, 1), steady(192, 6)])).toEqual(runs([8, 0], [192, 3]))
    expect(await levels([steady(2, 1), steady(4, 2)])).toEqual(runs([2, 0], [4, 1]))
  })

  test('hears damage on any one sensor', async () => {
    const fanOnly = steady(10, 1).map(({ rms }) => ({ rms: { ...rms, fan: 6 } }))
    expect(await levels([steady(40, 1), fanOnly])).toEqual(runs([40, 0], [10, 3]))
  })

  test('ignores a lone knock, but never the latest measurement', async () => {
    const stages = [steady(30, 1), steady(1, 7), steady(10, 1), steady(1, 7)]
    expect(await levels(stages)).toEqual(runs([41, 0], [1, 3]))
  })

  test('does not read a change of speed or load as damage', async () => {
    const slow = (rms) => steady(30, rms, { rpm: 900, load: 0.2 })
    const fast = (rms) => steady(30, rms, { rpm: 1800, load: 0.2 })
    const loaded = steady(30, 0.2, { rpm: 900, load: 1 })
    const stages = [slow(0.1), fast(0.4), slow(0.1), loaded, fast(0.4), fast(1.4)]
    expect(await levels(stages)).toEqual(runs([150, 0], [30, 2]))
  })

  test('does not forget damage when the speed changes', async () => {
    const stages = [
      steady(60, 1, { rpm: 1500 }),
      steady(20, 7, { rpm: 1500 }),
      steady(20, 6, { rpm: 1200 }),
    ]
    expect(await levels(stages)).toEqual(runs([60, 0], [40, 3]))
  })

  test('does not excuse damage that comes with slowing down or unloading', async () => {
    const well = steady(40, 1, { rpm: 1500, load: 80 })
    for (const change of [
      { rpm: 750, load: 80 },
      { rpm: 1500, load: 50 },
    ]) {
      expect(await levels([well, steady(10, 8, change)])).toEqual(runs([40, 0], [10, 3]))
    }
  })

  test('does not read a faster sample rate, or one missing speed, as damage', async () => {
    // Noise of one density has twice the RMS over four times the band.
    const random = createRandom(2)
    const hiss = (rateHz, rms) => ({
      rms: {},
      waveforms: [
        {
          sensor: 'drive',
          kind: 'vibration',
          unit: 'g',
          rateHz,
          samples: signal(random, rms, { length: rateHz / 4 }),
        },
      ],
    })
    const rates = runs([20, [12_000, 0.3]], [9, [48_000, 0.6]]).map((both) => hiss(...both))
    expect(await levels(rates)).toEqual(runs([29, 0]))
    const speeds = [steady(1, 0.3), steady(20, 0.3, { rpm: 750 }), steady(20, 0.9, { rpm: 1500 })]
    expect(await levels(speeds)).toEqual(runs([41, 0]))
  })

  test('measures against the settled level once the run-in is over', async () => {
    expect(await levels([steady(10, 2), steady(80, 1), steady(10, 3.5)])).toEqual(
      runs([90, 0], [10, 2]),
    )
  })

  test('does not take a sensor that was connected late for damage', async () => {
    const loose = steady(10, 0.3).map(({ rms }) => ({ rms: { ...rms, fan: 0.002 } }))
    expect(await levels([loose, steady(40, 0.3)])).toEqual(runs([50, 0]))
  })

  test('measures against a period that the engineer picks, and keeps the pick', async () => {
    const { api, assetId, ids } = machine([steady(30, 0.6), steady(30, 0.2)].flat())
    await api.labels.cluster({ assetId, baseline: { fromId: ids[35], toId: ids[55] } })
    expect(levelsOf(await api.labels.cluster({ assetId }))).toEqual(runs([30, 2], [30, 0]))
    expect(levelsOf(await api.labels.cluster({ assetId, baseline: null }))).toEqual(runs([60, 0]))
  })

  test('never grades below the ISO zone', async () => {
    // 0.3 g RMS at 50 Hz is about 8 mm/s.
    const shaking = steady(6, 0.3, { length: 12_000, toneHz: 50 })
    expect(await levels(shaking, {}, { machineClass: 'small' })).toEqual(runs([6, 3]))
    expect(await levels(shaking)).toEqual(runs([6, 0]))
  })
})

describe.each(['baseline', 'plain'])('a stopped machine gets no level from %s', (method) => {
  const stoppedOf = async (stages) => {
    const { points } = await cluster(stages, { method })
    expect(points.map(({ level }) => level === null)).toEqual(points.map(({ stopped }) => stopped))
    return points.map(({ stopped }) => stopped)
  }

  test('by its speed, or by its stillness', async () => {
    const stages = [steady(20, 1), steady(3, 1, { rpm: 0 }), steady(3, 0.02), steady(9, 1)]
    expect(await stoppedOf(stages)).toEqual(runs([20, false], [6, true], [9, false]))
  })

  test('when recording begins at a stop', async () => {
    expect(await stoppedOf([steady(25, 0.004), steady(20, 0.5)])).toEqual(
      runs([25, true], [20, false]),
    )
  })

  test('but a sudden breakdown is no start-up', async () => {
    expect(await stoppedOf([steady(25, 0.3), steady(20, 5)])).toEqual(runs([45, false]))
    const smooth = [steady(25, 0.02, { rpm: 1500 }), steady(20, 0.5, { rpm: 1500 })]
    expect(await stoppedOf(smooth)).toEqual(runs([45, false]))
  })
})

test('one quiet sensor among live ones is a broken sensor, not a stop', async () => {
  const stages = [steady(20, 1), [{ rms: { drive: 0.001, fan: 0.8 } }]]
  expect((await cluster(stages)).points.at(-1)).toMatchObject({ stopped: false, level: 0 })
  const plain = await cluster(stages, { method: 'plain' })
  expect(plain.points.at(-1)).toMatchObject({ stopped: false, level: null })
})

test('plain says when there is no structure, and needs four measurements', async () => {
  const { clustering } = await cluster(steady(40, 1), { method: 'plain' })
  expect(clustering.notes.join()).toMatch(/no real structure/)
  await expect(cluster(steady(3, 1), { method: 'plain' })).rejects.toThrow(/at least four/)
  await expect(cluster(steady(9, 1), { sensor: 'top' })).rejects.toThrow(/drive, fan/)
})

describe.skipIf(noPublicData)(`FEMTO${NEEDS_DATA}`, () => {
  test('plain finds the published centres on Bearing1_1', async () => {
    const { api } = testService()
    const { assetId } = await importBearing(api, 'Bearing1_1')
    const { clustering } = await api.labels.cluster({ assetId, method: 'plain' })
    expect(clustering.centres.map((centre) => centre.toFixed(3))).toEqual([
      '0.377',
      '0.796',
      '1.344',
      '4.283',
    ])
  })

  test('baseline starts each of six lives normal and ends it damaged', async () => {
    const lives = await labelLives(testService())
    expect(lives).toHaveLength(6)
    for (const life of lives) {
      expect(life.normalAtFirst).toBeGreaterThanOrEqual(0.9)
      expect(life.worstAtLast).toBeGreaterThanOrEqual(2)
    }
    expect(lives[0].lifeLeft).toBeGreaterThanOrEqual(0.2)
  })
})
