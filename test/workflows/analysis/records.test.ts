import { expect, test } from 'vitest'
import { listMeasurements } from '../../../src-main/history/measurements.ts'
import { AS_RECORDED, BEARINGS, USUAL_SPECTRUM } from '../../../src-main/vocabulary.ts'
import { noise, RATE_HZ, sampled, sine } from '../../signal/signals.ts'
import { fourStages, START } from '../../support/histories.ts'
import { machine } from '../../support/machines.ts'
import { bench, channel } from './records.ts'

const SOUND = sampled(sine(50, 0.1))
const SET_UP = { rpm: 1500, machineClass: 'small', faultOrders: BEARINGS['6205'] }

test('a sound record has a zone with its band and edition, markers and no caution', async () => {
  const { severity, markers, cautions } = await bench(SET_UP)
    .store([channel(SOUND)])
    .record()
  expect(severity).toMatchObject({ zone: 'C', bandHz: [10, 1000] })
  expect(severity.zones.edition).toBe('ISO 10816-1:1995 class I')
  expect(severity.velocityMmPerS).toBeCloseTo(2.207, 2)
  expect(markers.find(({ family }) => family === 'BPFO').hz).toBeCloseTo(25 * 3.5848)
  expect(cautions).toEqual([])
})

/** 3.5 mm/s at 1×, which is zone C of a medium machine on rigid feet. */
const unbalance = (rpm, seconds) =>
  channel(sampled(sine(rpm / 60, 3.5 * Math.SQRT2, 1), { seconds }), { unit: 'mm/s' })

async function expectZoneC({ api, assetId }, { record }) {
  const near = expect.closeTo(3.5, 1)
  expect((await record()).severity).toMatchObject({ zone: 'C', velocityMmPerS: near })
  const { channels } = await api.diagnosis.latest({ assetId })
  expect(channels).toMatchObject([{ zone: 'C', velocityRms: near }])
  const [{ indicators }] = await api.health.sensors({ assetId })
  expect(indicators.find(({ indicator }) => indicator === 'velocity').value).toEqual(near)
}

test.for([
  [600, 600, 1],
  [600, 580, 4],
  [620, 620, 1],
  [590, 590, 2],
  [null, 600, 1],
  [null, 560, 4],
])(
  'a shaft set up at %s rpm that turns at %i keeps its 1× in %i s',
  async ([rpm, real, seconds]) => {
    const asset = bench({ rpm, machineClass: 'medium-rigid' })
    await expectZoneC(asset, asset.store([unbalance(real, seconds)]))
  },
)

test('a slow shaft behind a belt has the slow band', async () => {
  const asset = bench({ rpm: 1500, machineClass: 'medium-rigid' })
  const { api, assetId, store } = asset
  const setUp = await api.machine.get({ assetId })
  const drive = { from: 'input', by: 'belt', driver: 100, driven: 400 }
  setUp.machine.shafts = [...setUp.machine.shafts, { name: 'fan', drive }]
  setUp.machine.placements = [{ sensor: 'drive', direction: null, shaft: 'fan', bearing: null }]
  await api.machine.save({ assetId, setUp })
  await expectZoneC(asset, store([unbalance(375, 4)]))
})

test('velocities that were stored cut are worked out again', async () => {
  const asset = bench({ rpm: 600, machineClass: 'medium-rigid' })
  const { assetId, store, workspace } = asset
  const first = store([unbalance(600, 1)], { time: START })
  const latest = store([unbalance(600, 2)], { time: START + 60_000 })
  workspace.sql('UPDATE waveforms SET velocity_rms = 2.4').run()
  workspace.sql('INSERT INTO outdated_velocities SELECT id FROM waveforms').run()
  await expectZoneC(asset, latest)
  const { waveforms } = listMeasurements(workspace, assetId).find(
    ({ id }) => id === first.measurementId,
  )
  expect(waveforms[0].velocityRms).toBeCloseTo(3.5, 1)
})

test('a waterfall passes over a record too slow for its band, and says so', async () => {
  const { api, assetId, store } = bench(SET_UP)
  store([channel(noise(2560), { rateHz: 2560 })])
  store([channel(noise(RATE_HZ))])
  const waterfall = (bandHz) =>
    api.analysis.waterfall({
      assetId,
      sensor: 'drive',
      until: null,
      settings: { ...USUAL_SPECTRUM, bandHz },
    })
  expect(await waterfall([2000, 4000])).toMatchObject({
    traces: [{ title: { number: 2 } }],
    leftOut: [{ number: 1, reason: expect.stringContaining('2560 Hz') }],
  })
  await expect(waterfall([20_000, 30_000])).rejects.toThrow(/below 10240 Hz/)
})

test.for([
  [
    'clipped',
    channel(noise(RATE_HZ).map((value) => Math.max(-1, Math.min(1, value)))),
    {},
    /is clipped/,
  ],
  ['flat', channel(new Float32Array(RATE_HZ)), {}, /is flat/],
  ['short', channel(SOUND.subarray(0, 2048)), {}, /too short \(0.1 s, 2.5 turns/],
  ['unitless', channel(SOUND, { unit: 'V' }), {}, /no velocity, displacement or ISO zone/],
  ['uncalibrated', channel(SOUND, { kind: 'sound', unit: 'V' }), {}, /no level in dB SPL/],
  ['stopped', channel(SOUND), { rpm: 0 }, /was stopped/],
])(
  'a %s record says what cannot be concluded, and has no zone',
  async ([, waveform, facts, words]) => {
    const { cautions, severity } = await bench(SET_UP).store([waveform], facts).record()
    expect(cautions).toEqual([expect.stringMatching(words)])
    expect(severity?.zone ?? null).toBeNull()
  },
)

test('without a speed there are no markers, until one is set from a peak', async () => {
  const { api, store } = bench({ ...SET_UP, rpm: null })
  const { measurementId, record, facts } = store([channel(SOUND)])
  expect(await record()).toMatchObject({
    markers: [],
    cautions: [expect.stringMatching(/speed is not known/)],
  })
  await api.machine.setSpeed({ measurementId, rpm: 3000 })
  expect(await facts()).toMatchObject({
    records: [{ rpm: 3000, speedOrigin: 'engineer', shaftHz: 50 }],
  })
  await api.machine.setSpeed({ measurementId, rpm: null })
  expect((await record()).rpm).toBeNull()
})

test('a record whose samples were thinned out keeps its values, and is passed over', async () => {
  const { api, assetId, store, workspace } = bench(SET_UP)
  const old = store([channel(SOUND)])
  workspace.sql('DELETE FROM waveform_samples').run()
  const recent = store([channel(noise(RATE_HZ))])

  const { kept, cautions, overall, severity } = await old.record()
  expect([kept, severity.zone, cautions]).toEqual([
    false,
    'C',
    [expect.stringMatching(/no longer kept/)],
  ])
  expect(overall.peak).toBeCloseTo(0.1)
  await expect(old.spectrum()).rejects.toThrow(/no longer kept/)
  const request = { assetId, sensor: 'drive' }
  expect(await api.analysis.baseline(request)).toMatchObject({
    id: recent.measurementId,
    knownGood: false,
  })
  const { traces } = await api.analysis.waterfall({ ...request, until: null })
  expect(traces.map(({ title }) => title.number)).toEqual([2])
})

test('a measurement without vibration or sound has no records', async () => {
  const warmth = channel(Float32Array.of(40), { sensor: 'oil', kind: 'temperature', unit: '°C' })
  expect((await bench().store([warmth]).facts()).records).toEqual([])
})

test.for([[[30, 10, 20]], [[null, null, null]], [[30, null, 10, null, 40]]])(
  'measurements at %j are browsed in the order of the trend',
  async ([times]) => {
    const { api, assetId, store, workspace } = bench()
    expect(await api.analysis.browse({ assetId, number: null })).toBeNull()
    times.forEach((time, at) => store([channel(noise(64, at + 1))], { time }))
    const { nearby, chosen } = await api.analysis.browse({ assetId, number: 99 })
    expect(nearby.map(({ id }) => id)).toEqual(
      listMeasurements(workspace, assetId).map(({ id }) => id),
    )
    expect(chosen).toEqual(nearby.at(-1))
  },
)

test('the baseline is of the known-good period, and a waterfall leads up to a measurement', async () => {
  const { api, assetId, ids } = machine(fourStages())
  await api.labels.cluster({ assetId })
  const request = { assetId, sensor: 'fan' }
  const baseline = await api.analysis.baseline(request)
  expect(baseline.knownGood).toBe(true)
  expect(baseline.number).toBeLessThanOrEqual(60)

  const shown = { display: AS_RECORDED, settings: USUAL_SPECTRUM }
  const { traces } = await api.analysis.waterfall({ ...request, ...shown, until: ids[69] })
  expect(traces.map(({ title }) => title.id)).toEqual(ids.slice(46, 70))
})
