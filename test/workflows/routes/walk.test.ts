import { expect, test, vi } from 'vitest'
import { listCases } from '../../../src-main/history/cases.ts'
import { listMeasurements } from '../../../src-main/history/measurements.ts'
import { gradeAsset } from '../../../src-main/workflows/health/grade-asset.ts'
import { offerTake, placeOf } from '../../../src-main/workflows/routes/steps.ts'
import { createWalker } from '../../../src-main/workflows/routes/walker.ts'
import { reading } from '../../support/plant-readings.ts'
import { buildStandIn, mccSettings } from '../../support/stand-ins/libraries.ts'
import { useEnv } from '../../support/stand-ins/listen.ts'
import { routePlant } from './plant.ts'

/** A pump and a fan with three visits behind them, and a walk of both under way. */
async function walking({ simulated = false, history = () => 1, sensors = ['a', 'b'] } = {}) {
  const plant = routePlant()
  const { api, asset, visit, route, pass } = plant
  const [pump, fan] = [asset('Pump', simulated), asset('Fan', simulated)]
  for (const daysAgo of [90, 60, 30]) {
    visit(pump, daysAgo, Object.fromEntries(sensors.map((name) => [name, history(daysAgo)])))
  }
  const routeId = await route([...sensors.map((name) => [pump, name]), [fan, 'f']])
  const source = { kind: simulated ? 'simulated' : 'typed' }
  const { walkId } = await api.routes.startWalk({ routeId, source })
  let view = await api.routes.walk({ walkId })
  const at = () => ({ walkId, pointId: view.pointId })
  async function step(name, more = {}) {
    pass(1 / 1440)
    return (view = await api.routes[name]({ ...at(), ...more }))
  }
  const type = (value, sensor = 'a', unit = 'mm/s') =>
    step('enter', { value: { sensor, unit, value } })
  const back = () => step('goTo', { pointId: view.previousId })
  const cases = () => listCases(plant.workspace, pump)
  return { ...plant, pump, fan, routeId, walkId, at, step, type, back, cases }
}

const steady = (daysAgo) => 1 + daysAgo / 2000

test('a mistaken high reading asks again, and its retake leaves no reading and no case', async () => {
  const { workspace, pump, type, step, cases } = await walking({ history: steady })
  const { reading, counts } = await type(28)
  expect(reading).toMatchObject({ doubt: 'risen', level: 3, figures: [{ now: 28, unit: 'mm/s' }] })
  expect(reading.advice).toMatch(/raises the level.* 28 mm\/s/)
  expect(reading.figures[0].last).toBeCloseTo(1.015)
  expect([counts.read, listMeasurements(workspace, pump).length]).toEqual([0, 3])
  await expect(step('goTo', { pointId: 2 })).rejects.toThrow('is high, and is not stored yet')

  expect(await type(1.02)).toMatchObject({ number: 2, reading: { doubt: null, level: 0 } })
  expect(cases()).toEqual([])
})

test('a high reading that is confirmed opens its case, and no lower one replaces it', async () => {
  const { api, walkId, type, back, cases } = await walking({ history: steady })
  await type(9)
  expect(await type(9.2)).toMatchObject({ number: 2, reading: { doubt: null, level: 3 } })
  await back()
  await expect(type(1)).rejects.toThrow('has been confirmed')
  expect(cases()).toMatchObject([{ status: 'open', level: 3 }])
  const { exceptions } = await api.routes.summary({ walkId })
  expect(exceptions).toMatchObject([{ asset: 'Pump', level: 3 }])
})

test('a high reading that still waits is stored on closing, and noted on skipping', async () => {
  const { api, workspace, pump, walkId, at, type, step, cases } = await walking({ history: steady })
  await type(9)
  await step('skip', { whole: 'point', reason: 'Wrong machine' })
  const { notes } = await api.routes.summary({ walkId })
  expect(notes[0].note).toMatch(/reading at a was set aside \(Velocity 9 mm\/s\): Wrong machine/)
  expect(cases()).toEqual([])

  const walker = createWalker(() => workspace)
  walker.enter(at(), { sensor: 'b', kind: 'vibration', unit: 'mm/s', value: 9 })
  await walker.close()
  gradeAsset(workspace, pump)
  expect(cases()).toMatchObject([{ status: 'open', sensor: 'b' }])
})

test('a walk resumes, and a machine’s readings form one measurement unless work came between', async () => {
  const { api, workspace, pump, routeId, walkId, type, step, back, pass } = await walking({
    history: steady,
  })
  await type(1.01)
  await api.routes.stop({ walkId, end: false })
  pass(2 / 24)
  expect(await api.routes.startWalk({ routeId })).toEqual({ walkId })
  expect(await type(45, 'bearing', '°C')).toMatchObject({ number: 3, counts: { all: 4, read: 2 } })
  await step('setSpeed', { rpm: 1450 })
  await type(1.02, 'b')
  expect(listMeasurements(workspace, pump).slice(3)).toMatchObject([{ rpm: 1450, file: 'round' }])

  await api.plant.saveEvent({ assetId: pump, kind: 'repair' })
  await back()
  await type(1.03, 'b')
  expect(listMeasurements(workspace, pump)).toHaveLength(5)
  expect(await step('skip', { whole: 'machine', reason: 'Not running' })).toMatchObject({
    pointId: null,
    counts: { read: 3, skipped: 1, left: 0 },
  })
  const { points } = await api.routes.get({ routeId })
  expect(points.at(-1)).toMatchObject({ state: 'due', skipped: 'Not running' })
})

test('skipping the machine leaves an earlier point its own reason', async () => {
  const { api, routeId, step } = await walking({ sensors: ['a', 'b', 'c'] })
  await step('skip', { whole: 'point', reason: 'No access' })
  await step('skip', { whole: 'machine', reason: 'Not running' })
  const { points } = await api.routes.get({ routeId })
  expect(points.map((one) => one.skipped)).toEqual([
    'No access',
    'Not running',
    'Not running',
    null,
  ])
})

test('each kind of doubtful waveform asks again, and a flawed retake refutes no high one', async () => {
  const { workspace, pump, at } = await walking({ history: () => ({}), sensors: ['a'] })
  function offer(options, earlier, change = (sample) => sample) {
    const [waveform] = reading({ ...options, sensor: 'a' }).waveforms
    const waveforms = [{ ...waveform, samples: waveform.samples.map(change) }]
    const take = { time: Date.now(), rpm: null, load: null, waveforms, frames: [] }
    return offerTake(workspace, placeOf(workspace, at()), take, earlier)
  }
  const held = [
    offer({ gain: 0 }),
    offer({}, undefined, (sample) => Math.max(-0.5, Math.min(0.5, sample))),
    offer({ rocking: 1 }),
    offer({ gain: 0.03 }),
    offer({ hiss: 1.5 }),
  ]
  expect(held.map((one) => one?.judgement.doubt)).toEqual([
    'flat',
    'clipped',
    'settling',
    'stopped',
    'second-look',
  ])
  expect(() => offer({ gain: 0 }, held.at(-1))).toThrow('That reading cannot be used')
  expect(listMeasurements(workspace, pump)).toHaveLength(3)
  expect(offer({ hiss: 1.5 }, held.at(-1))).toBeNull()
  expect(listMeasurements(workspace, pump)).toHaveLength(4)
})

test('the simulated sensor continues a history, and going back replaces a reading', async () => {
  const { workspace, pump, step, back, cases } = await walking({
    simulated: true,
    history: () => ({ velocity: 2 }),
  })
  const { reading } = await step('take')
  expect(reading).toMatchObject({ level: 0, doubt: null })
  expect(reading.figures[0].now / reading.figures[0].last).toBeCloseTo(1, 1)
  const [{ now, last }] = reading.spectra
  for (const { values } of [now, last]) expect(Math.max(...values)).toBeCloseTo(2, 0)
  await back()
  await step('take')
  await step('take')
  expect(listMeasurements(workspace, pump).at(-1).waveforms).toHaveLength(2)

  expect((await step('take')).reading).toMatchObject({ asset: 'Fan', doubt: 'settling' })
  expect(await step('take')).toMatchObject({ pointId: null, reading: { doubt: null } })
  expect(cases()).toEqual([])
})

test('the simulated sensor is refused on a real asset', async () => {
  const { api, pump, routeId } = await walking()
  for (const walked of [{ routeId }, { assetId: pump }]) {
    const starting = api.routes.startWalk({ ...walked, source: { kind: 'simulated' } })
    await expect(starting).rejects.toThrow('"Pump" is real, and takes no simulated reading.')
  }
})

test('a device gives one point after another its reading, and says when it is unplugged', async () => {
  const device = buildStandIn('cbw64')
  device.cause('')
  useEnv(device.env)
  const { api, workspace, asset } = routePlant()
  vi.useRealTimers()
  const assetId = asset('Pump')
  const source = mccSettings([0], 4127)
  const request = { assetId, source, recordSeconds: 0.1, sensors: ['drive', 'free'] }
  const { walkId } = await api.routes.startWalk(request)
  const view = await api.routes.take({ walkId, pointId: 1 })
  expect(view).toMatchObject({ number: 2, reading: { sensor: 'drive' } })
  const [{ waveforms }] = listMeasurements(workspace, assetId)
  expect(waveforms[0].rms).toBeCloseTo(5 / Math.SQRT2, 0)

  device.cause('unplugged')
  await expect
    .poll(async () => (await api.routes.connect({ walkId })).trouble, { timeout: 20_000 })
    .not.toBeNull()
  await expect(api.routes.take({ walkId, pointId: 2 })).rejects.toThrow(/MCC/)
  expect(await api.routes.walkOffer({ assetId })).toMatchObject({
    source,
    sensors: request.sensors,
  })
})
