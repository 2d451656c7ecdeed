import { describe, expect, test } from 'vitest'
import { START, steady } from '../../support/histories.ts'
import { DAY, growingAsset, HOUR } from '../../support/plant.ts'
import { ORDERS_6205, sketch } from '../../support/textbook-signals.ts'
import { frameOf, pumpScene } from '../../support/thermal.ts'

let seed = 0
const picture = (bearing = 0) => ({
  frames: [frameOf(pumpScene({ seed: ++seed, extraK: { bearing } }))],
})
const levelsBySource = ({ sources }) =>
  Object.fromEntries(sources.map((one) => [one.source, one.level]))

test('with no labels and no model, the rise over the first measurements still speaks', async () => {
  const pump = growingAsset()
  pump.add(steady(20, 1))
  expect(await pump.verdict()).toMatchObject({ level: 0, cause: null, dueBy: null })
  pump.add(steady(3, 3.5))
  expect(await pump.verdict()).toMatchObject({
    level: 2,
    cause: expect.stringMatching(/vibration/),
  })
})

test('but not where the first ones are known to be of a damaged machine', async () => {
  const { add, api, assetId, verdict } = growingAsset()
  const measurementIds = add(steady(20, 1)).slice(0, 5)
  await api.labels.correct({
    assetId,
    measurementIds,
    correction: { field: 'condition', value: 'outer-race' },
  })
  expect((await verdict()).level).toBeNull()
})

test('the sources show the rise that a failed sensor last gave', async () => {
  const pump = growingAsset()
  pump.add(steady(20, 1), Array(3).fill({ rms: { drive: 3.5, fan: 0.8 } }))
  pump.add(Array(3).fill({ rms: { drive: 0, fan: 0.8 } }))
  const verdict = await pump.verdict()
  expect([verdict.level, levelsBySource(verdict).rise]).toEqual([2, 2])
})

test('a confident finding in two of three is at least mild, and outlives its samples', async () => {
  const pump = growingAsset({ rpm: 1770, faultOrders: ORDERS_6205 })
  const record = (damaged) => {
    const made = sketch({ seconds: 1, seed: ++seed })
    const { waveform } = damaged ? made.blows(ORDERS_6205.bpfo, 5) : made
    const rms = Math.hypot(...waveform.samples) / Math.sqrt(waveform.samples.length)
    return { waveforms: [{ ...waveform, samples: waveform.samples.map((value) => value / rms) }] }
  }
  pump.add([...Array(8).fill(false), true].map(record))
  expect((await pump.verdict()).level).toBe(0)
  pump.add([true, true, true].map(record))
  const expected = { level: 1, cause: 'Bearing outer race at drive', since: START + 9 * HOUR }
  const verdict = await pump.verdict()
  expect(verdict).toMatchObject(expected)
  // The RMS has not moved, but the envelope has.
  expect(levelsBySource(verdict)).toMatchObject({ finding: 1, rise: 1 })
  expect(verdict.findings[0].action).toBeTruthy()

  pump.workspace.sql('DELETE FROM waveform_samples').run()
  pump.add(picture())
  expect(await pump.verdict()).toMatchObject(expected)
  await pump.api.assets.update({
    assetId: pump.assetId,
    settings: { machineClass: 'large-flexible' },
  })
  expect((await pump.verdict()).findings).toMatchObject([{ fault: 'outer-race' }])
})

describe('temperature', () => {
  test('condemns a machine that vibrates normally, and each source shows', async () => {
    const pump = growingAsset({ stepMs: DAY })
    pump.add(steady(10, 1, picture()), picture(25), picture(26), picture(27))
    const verdict = await pump.verdict()
    expect(verdict).toMatchObject({ level: 2, since: START + 10 * DAY, cautions: [] })
    expect(verdict.cause).toMatch(/Running hot/)
    expect(levelsBySource(verdict)).toMatchObject({ rise: 0, temperature: 2, zone: null })
  })

  test('cool pictures neither outvote the vibration nor pass for failed sensors', async () => {
    const pump = growingAsset()
    pump.add(steady(20, 1), steady(3, 7), picture(), picture(), picture(), picture(), picture())
    expect(await pump.verdict()).toMatchObject({ level: 3, cautions: [] })
    const { points } = await pump.api.labels.cluster(pump)
    expect(points.at(-1)).toMatchObject({ level: null, stopped: false, pictureOnly: true })
  })

  test('judges an asset that has only a camera, and starts afresh at a repair', async () => {
    const panel = growingAsset({ stepMs: DAY })
    panel.add(picture())
    expect((await panel.verdict()).level).toBeNull()
    panel.add(picture())
    expect(await panel.verdict()).toMatchObject({
      level: 0,
      cautions: [expect.stringMatching(/alone/)],
    })
    panel.add(picture(45), {
      frames: [
        frameOf(pumpScene({ parts: { other: { x: 3, y: 3, width: 9, height: 60, riseK: 9 } } })),
      ],
    })
    expect(await panel.summary()).toMatchObject({
      verdict: { level: 3 },
      trend: { indicator: 'warming', unit: 'K' },
    })
    await panel.repair()
    panel.add(picture(8), picture(8))
    expect((await panel.verdict()).level).toBe(0)
  })
})

describe('the date', () => {
  test('is counted from when the level was first reached, whatever is measured later', async () => {
    const pump = growingAsset({ stepMs: 2 * DAY })
    pump.add(steady(10, 1), steady(1, 3.5))
    const expected = { level: 2, since: START + 20 * DAY, dueBy: START + 34 * DAY }
    expect(await pump.verdict()).toMatchObject(expected)
    pump.add(steady(1, 2), steady(3, 3.5))
    expect(await pump.verdict()).toMatchObject(expected)

    await pump.api.plant.saveSettings({ moderateDays: 7 })
    const [{ verdict }] = await pump.api.assets.overview()
    expect(verdict).toMatchObject({
      dueBy: START + 27 * DAY,
      action: expect.stringMatching(/within 7 days/),
    })
    await expect(pump.api.plant.saveSettings({ mildDays: 3 })).rejects.toThrow(/more than/)
  })

  test('starts again after a lasting recovery', async () => {
    const pump = growingAsset({ stepMs: 2 * DAY })
    // One slightly louder visit only asks for another, so each case opens with the second.
    pump.add(steady(10, 1), steady(2, 2))
    expect((await pump.verdict()).since).toBe(START + 22 * DAY)
    pump.add(steady(12, 1), steady(2, 2))
    expect((await pump.verdict()).since).toBe(START + 50 * DAY)
    expect(await pump.cases(true)).toMatchObject([
      { number: 2, status: 'open', openedAt: START + 50 * DAY },
      { number: 1, ending: 'recovered', openedAt: START + 22 * DAY },
    ])
  })

  test('is not made up where the times are', async () => {
    const pump = growingAsset()
    pump.add(steady(10, 1, { spaced: true }), steady(3, 2, { spaced: true }))
    expect(await pump.verdict()).toMatchObject({ level: 1, since: null, dueBy: null })
  })
})

describe('the forecast', () => {
  const climb = (more = {}) =>
    Array.from({ length: 30 }, (_, at) => ({ rms: { drive: 1.012 ** at }, ...more }))

  test('brackets a steady climb, and a repair ends it', async () => {
    const pump = growingAsset({ stepMs: DAY })
    pump.add(steady(20, 1), climb())
    await pump.api.plant.saveSettings({ measureEveryDays: 365 })
    const { forecast, round } = await pump.summary()
    expect(round.dueAt).toBe(Math.round(forecast.from + forecast.latestMs))
    const truth = (Math.log(1.5) / Math.log(1.012) - 29) * DAY
    expect(forecast).toMatchObject({ level: 1, from: pump.now() - DAY })
    expect([forecast.earliestMs < truth, truth < forecast.latestMs]).toEqual([true, true])
    await pump.repair()
    expect((await pump.summary()).forecast).toBeNull()
  })

  test.each([
    ['steady', steady(50, 1)],
    ['undated', [steady(20, 1, { time: null }), climb({ time: null })].flat()],
  ])('is silent on a history that is %s', async (_, specs) => {
    const pump = growingAsset({ stepMs: DAY })
    pump.add(specs)
    expect((await pump.summary()).forecast).toBeNull()
  })
})
