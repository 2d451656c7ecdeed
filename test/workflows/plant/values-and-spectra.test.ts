import { describe, expect, test } from 'vitest'
import { levelsOf, runs } from '../../support/machines.ts'
import { growingAsset } from '../../support/plant.ts'
import { spectrum, velocity } from '../../support/readings.ts'

const VELOCITIES = runs([30, 1], [8, 1.9], [8, 3.5], [8, 7]).map(
  (value, at) => value * (1 + 0.02 * Math.sin(2.4 * at)),
)

describe.each([
  ['overall values', (value) => ({ values: [velocity('motor', value)] })],
  ['spectra', (value) => ({ spectra: [spectrum('motor', value)] })],
])('%s alone', (_, readingOf) => {
  function fan() {
    const asset = growingAsset({ rpm: 1500 })
    return { ...asset, ids: asset.add(VELOCITIES.map(readingOf)) }
  }

  test('are trended with their baseline and limits', async () => {
    const { api, assetId } = fan()
    const [{ id: sensorId, level }] = await api.health.sensors({ assetId })
    const { points, unit } = await api.health.trend({ assetId, sensorId, indicator: 'velocity' })
    expect([level, unit]).toEqual([3, 'mm/s'])
    expect(points.map(({ value }) => value)).toEqual(
      VELOCITIES.map((one) => expect.closeTo(one, 2)),
    )
    expect(points.at(-1)).toMatchObject({
      baseline: expect.closeTo(1, 1),
      limits: [1.7, 2.5, 5].map((limit) => expect.closeTo(limit, 1)),
    })
  })

  test('are clustered, corrected and exported', async () => {
    const { api, assetId, ids, verdict } = fan()
    const clustered = runs([30, 0], [8, 1], [8, 2], [8, 3])
    expect(levelsOf(await api.labels.cluster({ assetId }))).toEqual(clustered)

    const correction = { field: 'level', value: 2 }
    const view = await api.labels.correct({ assetId, measurementIds: ids.slice(-8), correction })
    expect(levelsOf(view)).toEqual(runs([30, 0], [8, 1], [16, 2]))
    expect((await verdict()).level).toBe(2)
    expect((await api.downloads.csv({ assetId })).rows).toBe(VELOCITIES.length)

    expect(levelsOf(await api.labels.undo({ assetId }))).toEqual(clustered)
    expect((await verdict()).level).toBe(3)
  })
})
