import { expect, test } from 'vitest'
import { inspectFile } from '../../src-main/workflows/import/inspect.ts'
import { previewSources } from '../../src-main/workflows/import/preview.ts'
import { writeWav } from '../../src-main/formats/write-wav.ts'
import { importer } from '../support/importing.ts'
import { writeFile } from '../support/write-files.ts'

const ramp = (length, start = 0) => Float32Array.from({ length }, (_, at) => start + at + (at % 7))
const wav = (name, samples) =>
  writeFile(name, writeWav([{ sensor: 'x', unit: 'g', rateHz: 1000, samples }]))
const offsets = (stored, start = stored[0].time) => stored.map(({ time }) => time - start)

test('pieces start when their samples do, and a short end joins the last', async () => {
  const { run, measurements, waveformsOf } = importer()
  const [samples, reading] = [ramp(1700), { splitSeconds: 0.5 }]
  const paths = [wav('20240314_103000Z.wav', samples)]
  expect(await run({ paths, reading })).toMatchObject({ imported: 3, notes: [] })
  const stored = measurements()
  expect(offsets(stored, Date.UTC(2024, 2, 14, 10, 30))).toEqual([0, 500, 1000])
  expect(stored[2]).toMatchObject({ spaced: false, file: `${paths[0]} (1–1.7 s)` })
  expect(stored.flatMap((one) => [...waveformsOf(one)[0].samples])).toEqual([...samples])
  expect(await run({ paths, reading })).toMatchObject({
    imported: 0,
    duplicates: 3,
    importId: null,
  })
})

test('undated recordings are spaced end to end, unless a start is stated', async () => {
  const { run, measurements } = importer()
  const paths = [wav('a.wav', ramp(2000)), wav('b.wav', ramp(2000, 0.5))]
  const reading = { splitSeconds: 1 }
  expect((await run({ paths, reading })).notes).toEqual([
    expect.stringMatching(/date is not known/),
  ])
  expect(offsets(measurements())).toEqual([0, 1000, 2000, 3000])
  expect(measurements().every(({ spaced, time }) => spaced && time < Date.now())).toBe(true)

  const startTime = Date.UTC(2024, 0, 1)
  await expect(run({ paths, reading, startTime })).rejects.toThrow(/only the first/)
  await run({ asset: 'fan', paths, reading, startTime, intervalSeconds: 60 })
  expect(offsets(measurements(2), startTime)).toEqual([0, 1000, 60_000, 61_000])
})

test('pieces too short to grade are refused, and leave no asset', async () => {
  const { run, count } = importer()
  const { rejected } = await run({
    paths: [wav('a.wav', ramp(2000))],
    reading: { splitSeconds: 0.01 },
  })
  expect([rejected[0].reason, count('assets')]).toEqual([
    expect.stringMatching(/10 samples.*too few/),
    0,
  ])
})

test('a piece that cannot be stored takes the earlier pieces with it', async () => {
  const { run, count } = importer()
  const samples = ramp(300 * 600)
  const fast = { sensor: 'x', unit: 'g', rateHz: 2000, samples: samples.subarray(-300) }
  await run({ paths: [writeFile('end.wav', writeWav([fast]))] })
  const summary = await run({ paths: [wav('a.wav', samples)], reading: { splitSeconds: 0.3 } })
  expect(summary).toMatchObject({ imported: 0, importId: null })
  expect(summary.rejected[0].reason).toMatch(/already stored at 2000 Hz/)
  expect(['measurements', 'waveform_samples', 'imports'].map(count)).toEqual([1, 1, 1])
})

test('a file too long for one measurement is split unasked, or refused whole', async () => {
  const { run, context, measurements, count } = importer()
  const rows = Array.from({ length: 9 }, (_, at) => `${at + 1}\n${at + 2}\n`.repeat(250_000))
  const text = `Sample rate: 50000 Hz\nT (°C)\n${rows.join('')}`
  const [good, bad] = [writeFile('good.csv', text), writeFile('bad.csv', `${text}oops\n`)]
  expect((await run({ paths: [bad] })).rejected[0].reason).toMatch(/Line 4500003/)
  expect(count('measurements')).toBe(0)
  expect((await run({ paths: [good] })).notes[0]).toMatch(/too long.*split into 9 of 10 s/)
  expect(offsets(measurements()).at(-1)).toBe(80_000)

  const [inspected] = (await inspectFile(context, { path: good, reading: {} })).channels
  expect(inspected).toMatchObject({ samples: 4_500_000, min: 1, max: 10, mean: 5.5 })
  const [previewed] = (await previewSources(context, { paths: [good], reading: {} })).files
  expect(previewed.isLong && previewed.channels[0].samples < 4_500_000).toBe(true)
})

test('a date that could be either way round is named, and a start time settles it', async () => {
  const { run, measurements } = importer()
  const paths = [writeFile('a.csv', 'Rate: 100\nStart: 01/02/2024 10:30\nX (g)\n1\n2\n')]
  expect((await run({ paths })).notes[0]).toMatch(/left undated. Line 2.*day.*"01\/02\/2024"/)
  expect((await run({ paths, startTime: 1e12 })).notes).toEqual([
    expect.stringMatching(/added times/),
  ])
  expect(measurements()).toMatchObject([{ time: 1e12 }])
})

test('equal pieces of one recording are all kept, and only once', async () => {
  const { run, count } = importer()
  const tone = Float32Array.from({ length: 2000 }, (_, at) => at % 10)
  const reading = { splitSeconds: 0.5 }
  expect(await run({ paths: [wav('a.wav', tone)], reading })).toMatchObject({
    imported: 4,
    duplicates: 0,
  })
  expect(await run({ paths: [wav('copy.wav', tone)], reading })).toMatchObject({
    imported: 0,
    duplicates: 4,
  })
  expect(count('waveform_samples')).toBe(4)
})
