import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { createRandom } from '../../src-main/signal/random.ts'
import { fourStages, signal, steady, storeHistory } from '../support/histories.ts'
import { machine, testService } from '../support/machines.ts'
import { writeRecording } from '../support/recordings.ts'
import { scratchFolder } from '../support/scratch.ts'
import { openService } from '../support/service.ts'
import { csvText, writeFile } from '../support/write-files.ts'

const folder = scratchFolder()
let files = 0

async function assess({ api, assetId }, rms, { rateHz = 12_000, ...shape } = {}) {
  const paths = [writeRecording(folder, `${files++}.csv`, rms, { rateHz, ...shape })]
  const { results, rejected } = await api.assessments.files({ assetId, paths, reading: { rateHz } })
  return results[0] ?? rejected[0]
}

describe.each(['joint', 'spectral'])('a %s model', (method) => {
  const service = openService()
  const pump = { ...service, ...storeHistory(service.workspaceFolder, fourStages()) }
  const { api, assetId } = pump
  beforeAll(async () => {
    await api.labels.cluster({ assetId })
    await api.training.train({ assetId, target: 'level', method })
  })
  afterAll(service.close)

  test('gives level, confidence and action for a file, and stores nothing', async () => {
    const result = await assess(pump, { drive: 1.8, fan: 1.44 })
    expect(result).toMatchObject({ level: 2, action: expect.stringMatching(/14 days/), notes: [] })
    expect(result.confidence).toBeGreaterThan(0.6)
    expect((await api.assets.list()).assets[0].measurements).toBe(120)
  })

  test('takes only its own rows of a plant’s manifest, and all of one asset’s', async () => {
    const { name } = (await api.assets.list()).assets[0]
    const path = writeRecording(folder, 'listed.csv', { drive: 1.8, fan: 1.44 }, { rateHz: 12_000 })
    const assessRows = (...rows) => {
      const lines = ['file,asset,rpm', ...rows.map((row) => `${path},${row}`)]
      const manifest = writeFile('manifest.csv', lines.join('\n'))
      return api.assessments.files({ assetId, manifest, reading: { rateHz: 12_000 } })
    }
    expect(await assessRows(`${name.toUpperCase()},`, 'Mixer,', 'Mill,fast', ',')).toMatchObject({
      results: [{ level: 2 }, { level: 2 }],
      rejected: [],
      notes: [expect.stringMatching(/left out: 2/)],
    })
    expect((await assessRows('P-101,', 'P-101,')).results).toHaveLength(2)
    await expect(assessRows('Mixer,', 'Mill,')).rejects.toThrow(/None of its rows/)
  })

  test('joins the files of a visit, as an import does', async () => {
    const rows = [
      ['drive', 1.8, '10:00'],
      ['fan', 1.44, '10:02'],
      ['drive', 0.5, '14:00'],
      ['fan', 0.4, '14:03'],
    ].map(([sensor, rms, time], at) => {
      const path = writeRecording(folder, `visit-${at}.csv`, { signal: rms }, { rateHz: 12_000 })
      return `${path},${sensor},2026-03-01 ${time}`
    })
    const manifest = writeFile('route.csv', ['file,sensor,time', ...rows].join('\n'))
    const { results } = await api.assessments.files({
      assetId,
      manifest,
      reading: { rateHz: 12_000 },
    })
    const sensors = ['drive', 'fan']
    expect(results).toMatchObject([
      { level: 2, sensors },
      { level: 0, sensors },
    ])
  })

  test('converts another unit', async () => {
    expect((await assess(pump, { drive: 4.9, fan: 3.92 }, { unit: 'm/s²' })).level).toBe(0)
  })

  test.each([
    ['missing', { fan: 3.2 }],
    ['flat', { drive: 0, fan: 3.2 }],
    ['quiet', { drive: 0.001, fan: 3.2 }],
  ])('answers without a sensor that is %s, and says so', async (word, rms) => {
    const notes = [expect.stringContaining(`"drive", which is ${word}`)]
    expect(await assess(pump, rms)).toMatchObject({ level: 3, sensors: ['fan'], notes })
  })

  test('does not call it normal while the other sensor clips at a high level', async () => {
    const random = createRandom(3)
    const drive = signal(random, 12).map((value) => Math.max(-8, Math.min(8, value)))
    const table = csvText({ 'drive (g)': drive, 'fan (g)': signal(random, 0.4) })
    const paths = [writeFile('clipped.csv', table)]
    const { results } = await api.assessments.files({ assetId, paths, reading: { rateHz: 12_000 } })
    expect(results).toMatchObject([
      { level: null, grade: 3, action: expect.stringMatching(/^Stop/), sensors: ['fan'] },
    ])
  })

  test('gives a stopped machine no level', async () => {
    expect(await assess(pump, { drive: 0.01, fan: 0.01 })).toMatchObject({
      level: null,
      stopped: true,
    })
  })

  test('gives no answer from a record sampled too slowly', async () => {
    const result = await assess(pump, { drive: 0.5, fan: 0.4 }, { rateHz: 2000 })
    expect([result.level, result.confidence]).toEqual([null, null])
    expect(result.notes.join()).toMatch(/2000 Hz/)
  })

  test('says when a measurement is unlike its training', async () => {
    const hum = Array.from({ length: 512 }, (_, at) => 0.7 * Math.sin(at / 3))
    const paths = [writeFile('hum.csv', ['drive (g)', ...hum].join('\n'), folder)]
    const { results } = await api.assessments.files({ assetId, paths, reading: { rateHz: 12_000 } })
    expect(results[0].unfamiliar).toBe(true)
    expect(results[0].confidence).toBeLessThanOrEqual(0.5)
  })

  test('rejects a file with none of its sensors', async () => {
    expect((await assess(pump, { top: 1 })).reason).toMatch(/knows "drive", "fan".*"top"/)
  })
})

test('a model that never saw a fault does not call one mild, or take it for a knock', async () => {
  const pump = machine([steady(20, 1), steady(1, 12), steady(20, 1), steady(20, 2)].flat())
  const { api, assetId } = pump
  await expect(api.assessments.stored({ assetId })).rejects.toThrow(/no model yet/)
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const result = await assess(pump, { drive: 12, fan: 9 })
  expect(result).toMatchObject({ level: null, grade: 3, unfamiliar: true })
  expect(result.notes.join()).toMatch(/more than anything/)
})

test('a model does not learn the sample rate', async () => {
  // The tone decides the condition. In training, one of the conditions is always sampled faster.
  const low = steady(20, 1, { toneHz: 500, rateHz: 48_000, length: 2048 })
  const pump = machine([low, steady(20, 1, { toneHz: 2000, length: 2048 })].flat())
  const { api, assetId, ids } = pump
  for (const [value, measurementIds] of Object.entries({
    low: ids.slice(0, 20),
    high: ids.slice(20),
  })) {
    await api.labels.correct({ assetId, measurementIds, correction: { field: 'condition', value } })
  }
  await api.training.train({ assetId, target: 'condition', method: 'spectral' })
  const rms = { drive: 1, fan: 0.8 }
  expect((await assess(pump, rms, { toneHz: 2000, rateHz: 48_000, length: 2048 })).condition).toBe(
    'high',
  )
  expect((await assess(pump, rms, { toneHz: 500, length: 2048 })).condition).toBe('low')
})

test('a model that only listens to sound still gives a stopped machine no level', async () => {
  const { api } = testService()
  const { assetId } = await api.imports.simulate({ asset: 'rig', count: 60 })
  const { points } = await api.labels.cluster({ assetId })
  await api.training.train({
    assetId,
    target: 'level',
    method: 'spectral',
    sensors: ['input-sound'],
  })
  const stored = await api.assessments.stored({ assetId })
  expect(stored.map(({ stopped }) => stopped)).toEqual(points.map(({ stopped }) => stopped))

  const still = writeRecording(folder, 'still.csv', { 'input-vertical': 0.01 }, { unit: 'm/s²' })
  const sound = writeRecording(
    folder,
    'air.csv',
    { 'input-sound': 0.1 },
    { unit: 'Pa', length: 12_000, rateHz: 20_480 },
  )
  const manifest = writeFile('stop.csv', `file,time\n${still},2026-01-01\n${sound},2026-01-01`)
  const { results } = await api.assessments.files({
    assetId,
    manifest,
    reading: { rateHz: 20_480 },
  })
  expect(results).toMatchObject([{ stopped: true, level: null }])
})

test('a file that falls as g becomes m/s² gets no grade, though its shaft’s lines show', async () => {
  const shape = { length: 12_000, toneHz: 25 }
  const pump = machine(
    [...steady(40, 0.5, shape), ...steady(20, 1, shape), ...steady(20, 0.5, shape)],
    { rpm: 1500 },
  )
  const { api, assetId } = pump
  await api.labels.cluster({ assetId })
  await api.training.train({ assetId, target: 'level', method: 'spectral' })
  const gradeOf = async (rms, unit) => (await assess(pump, rms, { ...shape, unit })).grade
  const usual = await gradeOf({ drive: 0.5, fan: 0.4 }, 'g')
  expect(usual).toBeTypeOf('number')
  expect(await gradeOf({ drive: 4.9, fan: 3.92 }, 'm/s²')).toBe(usual)
  expect(await gradeOf({ drive: 1.2, fan: 0.96 }, 'm/s²')).toBeNull()
})
