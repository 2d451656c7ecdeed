import { expect, test } from 'vitest'
import { aWeighting } from '../../../src-main/signal/a-weighting.ts'
import { markedSpectrum } from '../../../src-main/workflows/analysis/spectrum.ts'
import {
  largestDifference,
  modulatedTone,
  noise,
  RATE_HZ,
  sampled,
  sine,
} from '../../signal/signals.ts'
import { bench, channel } from './records.ts'

const within = (actual, expected, share = 0.005) =>
  expect(Math.abs(actual / expected - 1), `${actual} for ${expected}`).toBeLessThan(share)

test.for([
  ['acceleration', 'metric', 'g', 0.070711],
  ['acceleration', 'si', 'm/s²', 0.69343],
  ['velocity', 'metric', 'mm/s', 2.207],
  ['velocity', 'imperial', 'in/s', 0.0869],
  ['displacement', 'metric', 'µm', 7.026],
  ['displacement', 'imperial', 'mil', 0.2766],
])('0.1 g peak at 50 Hz as %s, %s', async ([quantity, units, unit, rms]) => {
  const { store } = bench({ rpm: 3000 })
  for (const offset of [0, 3]) {
    const record = store([
      channel(sampled((time) => offset + sine(50, 0.1, 1)(time), { seconds: 2 })),
    ])
    const spectrum = await record.spectrum({ quantity, units })
    const waveform = await record.waveform({ quantity, units })
    expect([spectrum.shown.unit, waveform.shown.unit]).toEqual([unit, unit])
    within(spectrum.peaks[0].hz, 50, 0.001)
    within(spectrum.peaks[0].amplitude, rms)
    within(waveform.overall.rms, rms)
    within(waveform.overall.crestFactor, Math.SQRT2, 0.02)
    within(waveform.overall.kurtosis, 1.5, 0.01)
  }
})

test.for(['velocity', 'displacement'])(
  'the %s of an excerpt is that of the whole record',
  async (quantity) => {
    const { store } = bench({ rpm: 3000 })
    const samples = noise(3 * RATE_HZ)
    const whole = await store([channel(samples)]).waveform({ quantity })
    const part = await store([channel(samples.subarray(RATE_HZ, 2 * RATE_HZ))]).waveform({
      quantity,
    })
    const shift = Math.round((1 + part.startSeconds - whole.startSeconds) * RATE_HZ)
    const there = whole.values.subarray(shift, shift + part.values.length)
    expect(largestDifference(part.values, there)).toBeLessThan(0.04 * part.overall.peak)
    expect(part.losesShaft).toBe(false)
    const brief = await store([channel(samples.subarray(0, RATE_HZ / 10))]).waveform({ quantity })
    expect(brief.losesShaft).toBe(true)
  },
)

test('a velocity sensor gives acceleration too, and the scalings differ as a sine’s do', async () => {
  const record = bench().store([channel(sampled(sine(50, 2.207 * Math.SQRT2)), { unit: 'mm/s' })])
  const display = { quantity: 'acceleration', units: 'metric' }
  within((await record.waveform(display)).overall.peak, 0.1)
  for (const [scaling, amplitude] of Object.entries({ peak: 0.1, 'peak-to-peak': 0.2 })) {
    within((await record.spectrum(display, { scaling })).peaks[0].amplitude, amplitude)
  }
})

test('decibels have their stated references', async () => {
  const record = bench().store([channel(sampled(sine(50)))])
  const { decibels } = (await record.spectrum({ quantity: 'velocity', units: 'imperial' })).shown
  expect(decibels.unit).toBe('dB re 1 nm/s')
  within(decibels.reference, 1e-9 / 0.0254, 1e-9)
})

test('1 Pa RMS is 94 dB SPL, and A-weighting takes 19.1 dB from 100 Hz', async () => {
  const microphone = { sensor: 'microphone', kind: 'sound', unit: 'Pa' }
  const record = bench().store([channel(sampled(sine(100, Math.SQRT2)), microphone)])
  for (const [aWeighted, level, unit] of [
    [false, 93.98, 'dB SPL re 20 µPa'],
    [true, 93.98 - 19.14, 'dB(A) SPL re 20 µPa'],
  ]) {
    const { peaks, shown } = await record.spectrum({ aWeighted, quantity: 'velocity' })
    const { overall } = await record.waveform({ aWeighted })
    expect(shown.decibels.unit).toBe(unit)
    for (const rms of [peaks[0].amplitude, overall.rms]) {
      expect(Math.abs(20 * Math.log10(rms / shown.decibels.reference) - level)).toBeLessThan(0.1)
    }
  }
})

test.for([20, 31.5, 100, 1000, 8000])(
  'an A-weighted tone of %d Hz has a sine’s peak, wherever the record cuts it',
  async (hz) => {
    const { store } = bench()
    for (const phase of [0, 1, 2]) {
      const tone = channel(sampled(sine(hz, 1, phase)), { kind: 'sound', unit: 'Pa' })
      const { overall } = await store([tone]).waveform({ aWeighted: true })
      within(overall.peak, aWeighting(hz), 0.02)
    }
  },
)

test('a record in an unknown unit is never converted or weighted', async () => {
  const record = bench().store([channel(sampled(sine(50)), { unit: 'unknown' })])
  const { shown, peaks } = await record.spectrum({
    quantity: 'velocity',
    units: 'si',
    aWeighted: true,
  })
  expect(shown).toMatchObject({ name: 'signal', unit: 'unknown unit', aWeighted: false })
  within(peaks[0].amplitude, Math.SQRT1_2)
})

test('the caption states what was really taken', async () => {
  const record = bench().store([channel(noise(RATE_HZ))])
  const caption = async (...asked) => (await record.spectrum(...asked)).caption
  expect(await caption({}, { maxHz: 2000, lines: 400, averages: 4, window: 'flat-top' })).toBe(
    'Flat top window · 400 lines of 5 Hz · 4 averages',
  )
  expect(await caption({ quantity: 'velocity' }, { averages: 8 })).toBe(
    'Hann window · 1000 lines of 1 Hz (the record allows no more) · 1 average · integrated above 5 Hz',
  )
})

test('the envelope shows the modulation of the chosen band only, whatever the quantity', async () => {
  const record = bench().store([channel(sampled(modulatedTone))])
  const envelope = (bandHz) =>
    record.spectrum({ quantity: 'velocity' }, { bandHz, scaling: 'peak' })
  const { peaks, shown } = await envelope([2000, 4000])
  expect(shown.unit).toBe('g')
  within(peaks[0].hz, 96)
  within(peaks[0].amplitude, 0.5)
  const elsewhere = await envelope([6000, 50_000])
  expect(elsewhere.bandHz).toEqual([6000, RATE_HZ / 2])
  expect(Math.max(...elsewhere.amplitudes)).toBeLessThan(1e-3)
  await expect(envelope([4000, 2000])).rejects.toThrow(/no envelope of the band from 4000 to 2000/)
  await expect(envelope([20_000, 30_000])).rejects.toThrow(/below 10240 Hz/)
})

test('a finding’s spectrum reaches its highest mark', () => {
  const { store, workspace } = bench()
  const lines = [96, 192, 288].map((hz, at) => ({ label: `${at + 1} × BPFO`, hz }))
  const evidence = { spectrum: 'envelope', bandHz: [2000, 4000], lines, summary: '' }
  const marked = markedSpectrum(workspace, store([channel(sampled(modulatedTone))]), evidence)
  expect(marked.marks).toEqual(lines)
  within(marked.stepHz * marked.lines, 500)
  within(marked.peaks[0].hz, 96)
})

test('a very long record comes in parts from a job, and loses no sample', async () => {
  const samples = new Float32Array(2_100_000).map((_, at) => at % 7)
  samples[2_000_000] = 99
  const { values, parts, startSeconds } = await bench()
    .store([channel(samples)])
    .waveform({}, 1)
  expect([parts, values.length, startSeconds]).toEqual([2, 1_050_000, 1_050_000 / RATE_HZ])
  expect(values.indexOf(99)).toBe(950_000)
})

test.for([1, 2, 3, 5, 40])(
  'a record of %i samples gives numbers and no failure',
  async (length) => {
    const { store } = bench({ rpm: 1500 })
    for (const samples of [noise(length), new Float32Array(length)]) {
      const record = store([channel(samples)])
      for (const quantity of ['acceleration', 'displacement']) {
        const { values, overall } = await record.waveform({ quantity })
        const { amplitudes } = await record.spectrum({ quantity })
        expect(values.length).toBeGreaterThan(0)
        expect([...values, ...amplitudes, overall.rms].every(Number.isFinite)).toBe(true)
      }
      const envelope = await record.spectrum({}, { bandHz: [2000, 4000] })
      expect(envelope.amplitudes.every(Number.isFinite)).toBe(true)
    }
  },
)

test('a wavelet map puts a burst at its time and frequency', async () => {
  const { api, store } = bench()
  const burst = (time) => Math.exp(-(((time - 0.7) / 0.004) ** 2)) * sine(2000)(time)
  const { measurementId, sensor } = store([channel(sampled(burst))])
  const map = await api.analysis.wavelet({
    measurementId,
    sensor,
    units: 'si',
    seconds: [0.6, 0.8],
  })
  const highest = Math.max(...map.rows.map((row) => Math.max(...row)))
  const row = map.rows.findIndex((values) => values.includes(highest))
  within(highest, 9.80665, 0.05)
  within(map.frequenciesHz[row], 2000, 0.04)
  expect(Math.abs(map.rows[row].indexOf(highest) - map.rows[row].length / 2)).toBeLessThanOrEqual(2)
})
