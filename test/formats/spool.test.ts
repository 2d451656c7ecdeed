import { expect, test } from 'vitest'
import { followRates } from '../../src-main/formats/follow-rate.ts'
import { createSpool } from '../../src-main/formats/spool.ts'
import { refusal } from './checks.ts'

test('samples come out as they went in, from memory and then from the disk', () => {
  const spool = createSpool()
  const queues = [spool.newQueue(), spool.newQueue()]
  const [stretch, length] = [700_000, 7 * 700_000]
  for (let first = 0; first < length; first += stretch) {
    queues.forEach((queue, at) =>
      queue.add(new Float32Array(stretch).map((_, n) => 2 * (first + n) + at)),
    )
  }
  for (let first = 0; first < length; first += 490_000) {
    queues.forEach((queue, at) => {
      const samples = queue.take(490_000)
      expect(
        samples.length === 490_000 && samples.every((value, n) => value === 2 * (first + n) + at),
      ).toBe(true)
    })
  }
  spool.close()
})

/** Three lots of times in seconds, of which `timeOf` gives each. */
function rateOf(timeOf, declaredHz = null) {
  const [rates, lot] = [followRates([declaredHz], null), 2 ** 20]
  for (const [first, length] of [
    [0, lot],
    [lot, lot],
    [2 * lot, 3],
  ]) {
    const ticks = new Float64Array(length).map((_, at) => timeOf(first + at))
    rates.add({ ticks, secondsPerTick: 1, placeOf: (at) => `row ${first + at}` })
  }
  return rates.finish()[0]
}

test('a long time column is checked to its end, and across its lots', () => {
  expect(rateOf((row) => Math.round(row / 25.6) / 1000, 25_600)).toBe(25_600)
  expect(refusal(() => rateOf((row) => (row + (row >= 2 ** 21)) / 25_600))).toMatch(
    /gap at row 2097152/,
  )
  const slowing = (row) => (row + 0.1 * Math.max(0, row - 2 ** 20)) / 25_600
  expect(refusal(() => rateOf(slowing))).toMatch(/25600 Hz, but.*row 104/)
})
