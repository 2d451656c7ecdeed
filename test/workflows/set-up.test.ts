import { expect, test } from 'vitest'
import { GEARBOX } from '../../src-main/acquisition/gearbox/machine.ts'
import { BEARINGS, PLAIN_MACHINE, PLAIN_SET_UP } from '../../src-main/vocabulary.ts'
import { mountingsOf } from '../../src-main/workflows/set-up/mounting.ts'
import { ensureSimulatedAsset } from '../../src-main/workflows/set-up/simulated-asset.ts'
import { surveyAsset } from '../../src-main/workflows/survey.ts'
import { noise, sampled, sine } from '../signal/signals.ts'
import { bench, channel } from './analysis/records.ts'

const INPUT = PLAIN_MACHINE.shafts[0]
const driven = (name, from, driver, wheel, by = 'gear') => ({
  name,
  drive: { from, by, driver, driven: wheel },
})
const placed = (sensor, shaft, more = {}) => ({
  sensor,
  shaft,
  direction: null,
  bearing: null,
  ...more,
})

function asset(settings) {
  const opened = bench(settings)
  const { api, assetId } = opened
  async function change({ machine, ...details }) {
    const old = await api.machine.get({ assetId })
    await api.machine.save({
      assetId,
      setUp: { ...old, ...details, machine: { ...old.machine, ...machine } },
    })
  }
  return { ...opened, change }
}

test('the catalogue gives the orders that the rigs’ makers publish', () => {
  expect(BEARINGS['6205']).toEqual({ bpfo: 3.5848, bpfi: 5.4152, bsf: 2.3567, ftf: 0.3983 })
  expect(BEARINGS['6203']).toEqual({ bpfo: 3.0531, bpfi: 4.9469, bsf: 1.9938, ftf: 0.3816 })
  expect(BEARINGS.MFPT).toEqual({ bpfo: 3.245, bpfi: 4.755, bsf: 2.5546, ftf: 0.4056 })
  // Its outer-race line is quoted as 236 Hz at 2,000 rpm, which needs the contact angle.
  expect((BEARINGS['ZA-2115'].bpfo * 2000) / 60).toBeCloseTo(236, 0)
})

test('an asset is created before it has data, and renamed, but never to another’s name', async () => {
  const { api, change } = asset()
  const create = (name) => api.machine.save({ setUp: { ...PLAIN_SET_UP, name, area: 'Hall' } })
  const { assetId } = await create('Fan')
  expect(await api.assets.get({ assetId })).toMatchObject({
    name: 'Fan',
    area: 'Hall',
    measurements: 0,
  })
  await expect(create('PUMP')).rejects.toThrow(/already an asset named "pump"/)
  await expect(change({ name: 'fan' })).rejects.toThrow(/already an asset named "Fan"/)
  await change({ name: 'Pump' })
  expect((await api.assets.list()).assets.map(({ name }) => name)).toEqual(['Fan', 'Pump'])
})

test('each sensor gets its shaft’s ratio and bearing, and only gears mesh', async () => {
  const { assetId, workspace, change } = asset()
  const geometry = { elements: 9, elementMm: 7.94, pitchMm: 39.04, contactDegrees: 0 }
  await change({
    machine: {
      bearing: { name: '6203' },
      shafts: [INPUT, driven('lay', 'input', 100, 200, 'belt'), driven('out', 'lay', 20, 80)],
      placements: [
        placed('Far', 'out', { direction: 'axial', bearing: { geometry } }),
        placed('mid', 'lay'),
      ],
    },
  })
  const mountingOf = mountingsOf(workspace, assetId)
  expect(mountingOf('far')).toEqual({
    ...{ direction: 'axial', shaftRatio: 0.125, faultOrders: BEARINGS['6205'] },
    shaftRatios: [1, 0.5, 0.125],
    gearMeshes: [{ order: 10, shaftRatios: [0.5, 0.125] }],
  })
  expect(mountingOf('mid')).toMatchObject({ shaftRatio: 0.5, faultOrders: null })
  expect(mountingOf('unplaced')).toMatchObject({ shaftRatio: 1, faultOrders: BEARINGS['6203'] })
})

test('orders from an import replace the bearing that was described', async () => {
  const { api, assetId, change } = asset()
  await change({ machine: { bearing: { name: '6203' } } })
  await api.assets.update({ assetId, settings: { faultOrders: BEARINGS['6205'] } })
  expect((await api.machine.get({ assetId })).machine.bearing).toEqual({ name: '6205' })
})

test.for([
  [{ shafts: [INPUT, driven('Input', 'input', 1, 2)] }, /Two shafts are named/],
  [{ shafts: [INPUT, driven('a', 'b', 1, 2), driven('b', 'a', 1, 2)] }, /"a" is not driven/],
  [{ shafts: [INPUT, driven('a', 'input', 20.5, 40)] }, /whole numbers of teeth/],
  [{ shafts: [INPUT, driven('a', 'input', 20, 0)] }, /must be above 0/],
  [{ placements: [placed('drive', 'output')] }, /does not have/],
  [
    { bearing: { geometry: { elements: 9, elementMm: 39, pitchMm: 8, contactDegrees: 0 } } },
    /No bearing has 9/,
  ],
  [{ bearing: { orders: { bpfo: 5.4, bpfi: 3.6, bsf: 2.4, ftf: 0.4 } } }, /never above BPFI/],
  [{ tachometer: { sensor: 'drive', pulsesPerTurn: 1 } }, /no speed sensor named "drive"/],
])('an impossible machine is refused, and changes nothing (%#)', async ([machine, words]) => {
  const { api, assetId, store, change } = asset()
  store([channel(noise(64))])
  await expect(change({ name: 'other', machine })).rejects.toThrow(words)
  expect(await api.machine.get({ assetId })).toEqual({ ...PLAIN_SET_UP, name: 'pump' })
})

test('edited limits set the zone and the verdict, until the class changes', async () => {
  const { api, assetId, workspace, store, change } = asset({ machineClass: 'small' })
  store([channel(sampled(sine(50, 0.1)))])
  const zone = () => surveyAsset(workspace, assetId).measurements[0].severity.zone
  expect(zone()).toBe('C')
  await change({ zoneLimits: [0.5, 1, 2] })
  expect([zone(), (await api.assets.get({ assetId })).verdict.level]).toEqual(['D', 3])
  await expect(change({ zoneLimits: [1, 3, 2] })).rejects.toThrow(/do not ascend/)
  await api.assets.update({ assetId, settings: { machineClass: 'small' } })
  expect(zone()).toBe('D')
  await api.assets.update({ assetId, settings: { machineClass: 'large-flexible' } })
  expect(zone()).toBe('A')
})

test('a tachometer’s pulses give old and new measurements their speed, which can be taken back', async () => {
  const { assetId, workspace, store, change } = asset()
  let seed = 0
  const measure = (samples) =>
    store(
      [channel(noise(64, ++seed)), channel(samples, { sensor: 'tacho', kind: 'speed', unit: 'V' })],
      { rpm: 1500 },
    )
  const pulses = (hz) => sampled((time) => ((time * hz) % 1 < 0.1 ? 5 : 0))
  const speeds = () =>
    surveyAsset(workspace, assetId).measurements.map(({ rpm }) => Math.round(rpm))

  measure(pulses(24.5))
  const dead = measure(noise(20_000))
  const shafts = [INPUT, driven('out', 'input', 20, 40)]
  const tachometer = { sensor: 'tacho', pulsesPerTurn: 2 }
  await change({ machine: { shafts, placements: [placed('tacho', 'out')], tachometer } })
  measure(pulses(20))
  expect(speeds()).toEqual([1470, 1500, 1200])
  expect((await dead.record()).speedOrigin).toBe('unreadable')
  await expect(
    change({ machine: { tachometer: { ...tachometer, pulsesPerTurn: null } } }),
  ).rejects.toThrow(/how many pulses/)
  await change({ machine: { tachometer: null } })
  expect(speeds()).toEqual([1500, 1500, 1500])
})

test('rpm values give their mean, and the engineer’s speed outranks them', async () => {
  const { api, store, change } = asset()
  const values = channel(Float32Array.of(1480, 1490), { sensor: 'rpm', kind: 'speed', unit: 'rpm' })
  const { measurementId, record } = store([channel(noise(64)), values])
  await api.machine.setSpeed({ measurementId, rpm: 1400 })
  await change({ machine: { tachometer: { sensor: 'rpm', pulsesPerTurn: null } } })
  expect((await record()).rpm).toBe(1400)
  await api.machine.setSpeed({ measurementId, rpm: null })
  expect(await record()).toMatchObject({ rpm: 1485, speedOrigin: 'tachometer' })
})

test('a simulated asset is the gearbox, and never takes over one that was set up', async () => {
  const { workspace, api } = asset({ rpm: 900 })
  expect(() => ensureSimulatedAsset(workspace, 'pump')).toThrow(/never mixed/)
  await api.machine.save({ setUp: { ...PLAIN_SET_UP, name: 'trial' } })
  const { id, simulated, rpm } = ensureSimulatedAsset(workspace, 'trial')
  expect([simulated, rpm]).toEqual([true, GEARBOX.rpm])
  const mountingOf = mountingsOf(workspace, id)
  expect(mountingOf('input-vertical')).toMatchObject({
    direction: 'vertical',
    faultOrders: GEARBOX.orders,
  })
  expect(mountingOf('input-vertical').gearMeshes[0].order).toBe(23)
  expect(mountingOf('output-sound').shaftRatio).toBeCloseTo((23 * 19 * 21) / (67 * 61 * 59), 9)
})
