import { expect, test } from 'vitest'
import { listMeasurements } from '../../../src-main/history/measurements.ts'
import { AS_RECORDED, BEARINGS, USUAL_SPECTRUM } from '../../../src-main/vocabulary.ts'
import { noise, RATE_HZ, sampled, sine } from '../../signal/signals.ts'
import { fourStages } from '../../support/histories.ts'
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
