import { describe, expect, test } from 'vitest'
import { readWaveforms } from '../../../src-main/formats/reading.ts'
import { diagnose } from '../../../src-main/health/diagnosis/diagnose.ts'
import { rigCase } from '../../support/fault-cases.ts'
import { manifestOf, windowsOf } from '../../support/labelled-records.ts'
import { NEEDS_DATA, noPublicData, publicData } from '../../support/public-data.ts'
import { mountingWith, ORDERS_6205, sketch, swell } from '../../support/textbook-signals.ts'

const { bpfo } = ORDERS_6205
const UNKNOWN = mountingWith(null)

const run = ({ waveform }, options) =>
  diagnose(waveform, { rpm: 1770, mounting: UNKNOWN, ...options })
const damaged = (shape) => sketch(shape).velocities({ 1: 1 }).blows(bpfo, 5)
const AT_BPFO = { hz: expect.closeTo(bpfo * 29.5, -0.3), summary: expect.stringMatching(/impacts/) }

describe.each([1770, null])('at a stated speed of %s', (rpm) => {
  test('impacts are found with no bearing', () => {
    expect(run(damaged(), { rpm })).toMatchObject({ findings: [], impacts: AT_BPFO })
  })

  test.each([
    ['noise', () => sketch()],
    ['a tone', () => sketch({ noise: 0 }).tone(100, 5)],
    ['tones that beat', () => sketch({ noise: 0.01 }).tone(100, 1).tone(103.6, 1)],
    ['a swelling tone', () => sketch().tone(80, 10, swell(3.6, 0.9))],
    ['pulses at twice 50 Hz', () => sketch().blows(100 / 29.5, 5)],
    ['pulses at twice 60 Hz', () => sketch().blows(120 / 29.5, 5)],
    [
      'a drive',
      () =>
        sketch()
          .blows(6 * 1.02, 5)
          .blows(2 * 1.02, 2, { ringHz: 900 }),
    ],
  ])('%s is no impact', (_, draw) => expect(run(draw(), { rpm }).impacts).toBeNull())

  test('the sound simulated gearbox has none at any sensor', () => {
    for (const made of [1, 2, 3].map((seed) => rigCase(null, seed))) {
      for (const waveform of made.waveforms) {
        expect(run({ waveform }, { rpm: rpm && made.rpm }).impacts).toBeNull()
      }
    }
  })
})

test('impacts are found in too few turns for the rules, but not on a stopped machine', () => {
  expect(run(damaged({ seconds: 0.25 })).impacts).toEqual(AT_BPFO)
  expect(run(damaged(), { rpm: 0 }).impacts).toBeNull()
})

test('a confident bearing finding names them, and an unbalance does not', () => {
  expect(run(damaged(), { mounting: mountingWith(ORDERS_6205) }).impacts).toBeNull()
  expect(run(damaged().velocities({ 1: 9 }))).toMatchObject({
    findings: [{ fault: 'unbalance' }],
    impacts: AT_BPFO,
  })
})

test('the teeth of a known gear pair are no impacts', () => {
  const meshing = sketch().velocities({ 1: 1 }).blows(13, 8, { jitter: 0 })
  const gearMeshes = [{ order: 13, shaftRatios: [1, 0.25] }]
  expect(run(meshing).impacts).not.toBeNull()
  expect(run(meshing, { mounting: mountingWith(null, { gearMeshes }) }).impacts).toBeNull()
})

describe.skipIf(noPublicData)(`public records, whole and by the second${NEEDS_DATA}`, () => {
  /** With the speed and without. */
  async function impactsIn(set, { file, rate, rpm }, source) {
    const channels = [{ source, name: 'drive', kind: 'vibration', unit: 'g' }]
    const { waveforms } = await readWaveforms(publicData(set, file), { rateHz: rate, channels })
    const [whole] = waveforms
    const pieces = windowsOf({ samples: [whole.samples] }, whole.rateHz)
    return [whole.samples, ...pieces.map(({ samples }) => samples[0])].flatMap((samples) =>
      [rpm, null].map(
        (stated) => run({ waveform: { ...whole, samples } }, { rpm: stated }).impacts,
      ),
    )
  }

  test('CWRU’s damaged races have impacts', async () => {
    const files = ['105.mat', '130.mat', '169.mat', '171.mat', '209.mat', '234.mat']
    const rows = manifestOf('cwru').filter(({ file }) => files.includes(file))
    expect(rows).toHaveLength(files.length)
    for (const row of rows) {
      expect(await impactsIn('cwru', row, '*_DE_time'), row.file).not.toContain(null)
    }
  })

  test.each([
    ['cwru', '*_DE_time'],
    ['other-rigs', '1'],
    ['ottawa-motor', '1'],
    ['pumps', '3'],
  ])('the healthy ones of %s have none', async (set, source) => {
    const rows = manifestOf(set).filter(({ condition }) => /^(normal|healthy)$/.test(condition))
    expect(rows.length).toBeGreaterThan(1)
    for (const row of rows) {
      expect((await impactsIn(set, row, source)).filter(Boolean), row.file).toEqual([])
    }
  })
})
