import { expect, test } from 'vitest'
import { readWaveforms } from '../../../src-main/formats/reading.ts'
import { refusal, saved } from '../checks.ts'

const POINTS = 'X (g);Y (g)\n0.5;1\n0.25;2\n'
const readAs = (text, reading = {}) => readWaveforms(saved(text), reading)

test.each([
  [`Sample rate: 25.600 kHz\n${POINTS}`],
  [`Sample rate: 25,600 Hz\n${POINTS}`],
  [`Sample rate: 25.600 Hz\n${POINTS.replaceAll('.', ',')}`],
  [`Sample rate: 25600.000\n${POINTS}`],
])('%j is at 25,600 Hz', async (text) => {
  expect((await readAs(text)).waveforms[0].rateHz).toBe(25_600)
})

test('a rate that could be in thousands is asked for', async () => {
  const text = `Sample rate: 25.600 Hz\n${POINTS}`
  expect(await refusal(() => readAs(text))).toMatch(/could mean 25600 or 25\.6\..*--rate/)
  expect((await readAs(text, { rateHz: 25_600 })).waveforms[0].rateHz).toBe(25_600)
})

test('a speed that could be in thousands is left out, and said to be', async () => {
  expect(await readAs(`Rate: 100\nRPM: 1.480\n${POINTS}`)).toMatchObject({
    rpm: null,
    notes: [expect.stringMatching(/could mean 1480 or 1\.48/)],
  })
  expect((await readAs(`Rate: 100\nRPM: 600.000\n${POINTS}`)).rpm).toBe(600)
})
