import { expect, test } from 'vitest'
import { ensureAsset, listSensors } from '../../../src-main/history/assets.ts'
import { listBands } from '../../../src-main/history/bands.ts'
import { renameSensor } from '../../../src-main/history/corrections/sensors.ts'
import { gradesOfSensor } from '../../../src-main/history/health/grades.ts'
import { copyBandsToTwins, saveBand } from '../../../src-main/workflows/bands/bands.ts'
import { monthlyAsset, reading, readings } from '../../support/plant-readings.ts'

const SHAFT = {
  name: 'Shaft',
  sensor: null,
  quantity: 'velocity',
  axis: 'orders',
  from: 0.8,
  to: 1.2,
  limits: null,
}

function banded(...specs) {
  const asset = monthlyAsset()
  const { workspace, assetId, api } = asset
  asset.add(...specs)
  return {
    ...asset,
    define(more = {}, replaces = undefined) {
      saveBand(workspace, { assetId, band: { ...SHAFT, ...more }, replaces })
      return asset.verdict()
    },
    /** The trend, in multiples of the healthy 1.1 mm/s. */
    async multiples() {
      const [{ id: sensorId }] = listSensors(workspace, assetId)
      const { points } = await api.health.trend({ assetId, sensorId, indicator: 'velocity:Shaft' })
      return points.map(({ value }) => Number((value / 1.1).toFixed(0)))
    },
  }
}

test('a band’s limits hold from the first reading, and the reasons and the case name it', async () => {
  const asset = banded(reading())
  expect((await asset.verdict()).level).toBe(null)
  const verdict = await asset.define({ limits: [0.5, 1, 3] })
  expect(verdict.level).toBe(2)
  expect(verdict.reasons[0]).toMatch(/^Shaft 1\.\d+ mm\/s at drive: Moderate, by your limits/)
  expect((await asset.cases())[0].cause).toContain('Shaft')

  const [{ id }] = listBands(asset.workspace, asset.assetId)
  await asset.api.review.removeBand({ assetId: asset.assetId, id })
  expect((await asset.verdict()).level).toBe(null)
  expect(await asset.cases()).toEqual([])
})

test('without limits a band is trended over the whole history and judged on its rise', async () => {
  const asset = banded(readings(4), readings(2, { velocity: 3.3 }))
  await asset.define()
  expect(await asset.multiples()).toEqual([1, 1, 1, 1, 3, 3])
  const [{ indicators }] = await asset.api.health.sensors({ assetId: asset.assetId })
  expect(indicators.at(-1)).toMatchObject({
    indicator: 'velocity:Shaft',
    level: 1,
    edited: false,
    unit: 'mm/s',
  })
})

test('a changed band takes none of its old values, even where the samples are gone', async () => {
  const asset = banded(readings(2))
  const { workspace, assetId } = asset
  await asset.define()
  workspace.sql('DELETE FROM waveform_samples').run()
  await asset.define({ limits: [5, 6, 7] })
  expect(await asset.multiples()).toEqual([1, 1])

  saveBand(workspace, { assetId, band: { ...SHAFT, from: 1.8, to: 2.2 } })
  const beforeGrading = gradesOfSensor(workspace, listSensors(workspace, assetId)[0].id)
  expect(JSON.stringify(beforeGrading)).not.toContain('Shaft')
  expect((await asset.verdict()).cautions).toContain(
    'The band “Shaft” has no value at drive: the record’s samples cannot be used, or are no longer kept.',
  )
  expect(await asset.multiples()).toEqual([])
})

test('limits set at one sensor leave the others’ alone, and follow its new name and its twins', async () => {
  const asset = banded(reading(), reading({ sensor: 'fan' }))
  const { workspace, assetId, api } = asset
  await asset.define({ limits: [5, 6, 7] })
  const drive = listSensors(workspace, assetId).find(({ name }) => name === 'drive')
  await api.health.setLimits({
    assetId,
    sensorId: drive.id,
    indicator: 'velocity:Shaft',
    limits: [0.5, null, null],
  })
  renameSensor(workspace, assetId, drive, 'motor')
  await asset.verdict()
  const bands = await api.review.bands({ assetId })
  expect(bands.map(({ readings }) => readings)).toMatchObject([
    [{ sensor: 'fan', level: 0 }],
    [{ sensor: 'motor', level: 1 }],
  ])

  const twin = ensureAsset(workspace, 'twin', false)
  workspace.sql("UPDATE assets SET twins = 'pumps'").run()
  copyBandsToTwins(workspace, assetId)
  expect(listBands(workspace, twin.id)).toMatchObject([
    { sensor: null, limits: [5, 6, 7] },
    { sensor: 'motor', limits: [0.5, null, null] },
  ])
})

test('a band that makes no sense is refused, and the others stay', async () => {
  const asset = banded()
  await asset.define()
  expect(() => asset.define({ from: 2, to: 1 })).toThrow('is empty')
  expect(() => asset.define({ name: 'velocity' })).toThrow('built-in')
  expect(() => asset.define({ limits: [3, 2, null] })).toThrow('do not ascend')
  expect(() => asset.define({ name: 'SHAFT' }, null)).toThrow('already a band')
  expect(listBands(asset.workspace, asset.assetId)).toMatchObject([SHAFT])
})
