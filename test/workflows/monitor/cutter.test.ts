import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createCutter } from '../../../src-main/workflows/monitor/cutter.ts'
import { createSchedule } from '../../../src-main/workflows/monitor/schedule.ts'

const RATE_HZ = 100

/** Each sample holds its own number, so a splice or an invention shows. */
function block(firstIndex, length, { run = 1, jitterMs = 0, sensor = 'a' } = {}) {
  const samples = Float32Array.from({ length }, (_, at) => 1e5 * run + firstIndex + at)
  return {
    ...{ run, firstIndex, time: (1000 * firstIndex) / RATE_HZ + jitterMs, rpm: null, load: null },
    ...{ fullScales: [1], clipped: [false] },
    waveforms: [{ sensor, kind: 'vibration', unit: 'g', rateHz: RATE_HZ, samples }],
  }
}

function start(sources, intervalSeconds) {
  const cutter = createCutter(sources, 1)
  const schedule = createSchedule(cutter, { recordSeconds: 1, intervalSeconds })
  const captures = []
  function add(source, one) {
    cutter.addSamples(source, one)
    for (let next; (next = schedule.takeDue());) captures.push(next)
  }
  return { cutter, captures, add }
}

const step = fc.record({
  length: fc.integer({ min: 1, max: 150 }),
  jitterMs: fc.integer({ min: -40, max: 40 }),
  trouble: fc.constantFrom('lost', 'rerun', 'gap', ...Array(12).fill(null)),
})
const steps = fc.array(step, { minLength: 20, maxLength: 80 })

test('whatever is lost, a measurement is one unbroken stretch that no other holds', () => {
  const property = fc.property(steps, fc.constantFrom(0, 1, 2.5), (all, interval) => {
    const { cutter, captures, add } = start([0], interval)
    const breaks = new Set()
    let [index, run] = [0, 1]
    for (const { length, jitterMs, trouble } of all) {
      if (trouble === 'lost') index++
      if (trouble === 'rerun') run++
      if (trouble === 'gap') cutter.lose(0)
      if (trouble) breaks.add(1e5 * run + index)
      add(0, block(index, length, { run, jitterMs }))
      index += length
    }
    const records = captures.map(({ waveforms }) => waveforms[0].samples)
    for (const [at, samples] of records.entries()) {
      expect(samples).toHaveLength(RATE_HZ)
      expect(samples.every((one, n) => !n || (one === samples[0] + n && !breaks.has(one)))).toBe(
        true,
      )
      expect(samples[0]).toBeGreaterThan(records[at - 1]?.at(-1) ?? 0)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

test('back to back, no sample is left out, however the times jitter', () => {
  const property = fc.property(steps, (all) => {
    const { captures, add } = start([0], 0)
    let index = 0
    for (const { length, jitterMs } of all) {
      add(0, block(index, length, { jitterMs }))
      index += length
    }
    const firsts = captures.map(({ waveforms }) => waveforms[0].samples[0] - 1e5)
    expect(firsts).toEqual(Array.from({ length: Math.floor(index / RATE_HZ) }, (_, n) => 100 * n))
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('two devices and a camera join in one measurement, on a schedule that does not drift', () => {
  const { cutter, captures, add } = start([0, 1, 2], 30)
  for (let index = 0; index < 9500; index += 10) {
    add(0, block(index, 10))
    if (index >= 200) add(1, block(index, 10, { sensor: 'b' }))
    cutter.addFrame(2, { sensor: 'thermal' }, 10 * index)
  }
  expect(captures.map(({ time }) => time)).toEqual([2000, 32_000, 62_000, 92_000])
  for (const { waveforms, frames } of captures) {
    expect(waveforms[0].samples).toEqual(waveforms[1].samples)
    expect(frames).toHaveLength(1)
  }
})
