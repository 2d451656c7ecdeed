import { expect, test } from 'vitest'
import { openSource } from '../../src-main/formats/open-source.ts'
import { readSpectra } from '../../src-main/formats/spectrum.ts'
import { refusal, saved } from './checks.ts'

async function spectraOf(text, reading = {}) {
  const path = saved(text)
  const { spectra: opened } = await openSource(path, reading)
  return { ...opened, ...readSpectra(opened, path, reading) }
}

/** A sine of `height` at the third line, as a Hann window shows it. */
const rows = (height, step = 12.5) =>
  [0, 0.5, 1, 0.5, 0].map((share, line) => `${line * step},${share * height}\n`).join('')

const overallOf = ({ amplitudes, noiseBandwidth }) =>
  Math.hypot(...amplitudes) / Math.sqrt(noiseBandwidth)

test.each([
  [`Frequency (Hz),V (mm/s RMS)\n${rows(4)}`, {}],
  [`Frequency [CPM],V (mm/s pk)\n${rows(4 * Math.SQRT2, 750)}`, {}],
  [`Detection: Peak-Peak\nFreq (kHz),V (mm/s)\n${rows(8 * Math.SQRT2, 0.0125)}`, {}],
  [`Units: mm/s rms\nf_hz,V\n${rows(4)}`, {}],
  [`Frequency,V\nHz,mm/s RMS\n${rows(4)}`, {}],
  [`Frequency (Hz),V (mm/s)\n${rows(4 * Math.SQRT2)}`, { scaling: 'peak' }],
])('a sine of 4 mm/s RMS at 25 Hz reads so in %j', async (table, reading) => {
  const read = await spectraOf(
    `Date: 2024-03-14 09:00\nRPM: 1500\nWindow: Hanning\n${table}`,
    reading,
  )
  expect(read).toMatchObject({ time: new Date(2024, 2, 14, 9).getTime(), rpm: 1500, notes: [] })
  const [spectrum] = read.spectra
  expect(spectrum).toMatchObject({ sensor: 'V', unit: 'mm/s', firstHz: 0 })
  expect(spectrum.stepHz).toBeCloseTo(12.5)
  expect(spectrum.amplitudes[2]).toBeCloseTo(4)
  expect(overallOf(spectrum)).toBeCloseTo(4)
})

const HEADER = 'Frequency (Hz),V (mm/s RMS)\n'

test('an unstated window is Hann unless the lines rule it out, and either is said', async () => {
  const wide = await spectraOf(HEADER + rows(4))
  const narrow = await spectraOf(`${HEADER}0,0\n1,0\n2,4\n3,0\n`)
  for (const { spectra } of [wide, narrow]) expect(overallOf(spectra[0])).toBeCloseTo(4)
  expect([...wide.notes, ...narrow.notes].join()).toMatch(/Hann was assumed.*none was assumed/)
  const flat = await spectraOf(HEADER + rows(4), { window: 'flat-top' })
  expect(flat.spectra[0].noiseBandwidth).toBeCloseTo(3.77)
})

test.each([
  [`Frequency (Hz),V (mm/s)\n${rows(4)}`, {}, /RMS or peak.*--scaling/],
  [HEADER + rows(4), { scaling: 'peak' }, /file says rms/],
  [`Window: Hann\n${HEADER}${rows(4)}`, { window: 'hamming' }, /file says Hann/],
  [`Window: Kaiser\n${HEADER}${rows(4)}`, {}, /not a known window/],
  [`Frequency,V (mm/s RMS)\n${rows(4)}`, {}, /not in Hz, kHz or CPM/],
  [`Order,V (mm/s RMS)\n${rows(4)}`, {}, /not in Hz, kHz or CPM/],
  [`${HEADER}0,1\n1,1\n2,1\n4,1\n5,1\n6,1\n`, {}, /2 is followed by 4/],
  [HEADER + rows(-4), {}, /below zero/],
  [
    `Frequency (Hz),PSD (g²/Hz)\n${rows(4)}`,
    { channels: [{ source: '2', name: 'x', kind: 'vibration', unit: 'g' }] },
    /file says g²\/Hz/,
  ],
])('%j is refused', async (text, reading, message) => {
  expect(await refusal(() => spectraOf(text, reading))).toMatch(message)
})

test('a drive’s frequency beside a waveform makes no spectrum', async () => {
  const path = saved('Drive (Hz),X (g)\n50,1\n50,2\n50,3\n')
  expect(await openSource(path, {})).toHaveProperty('recording')
})
