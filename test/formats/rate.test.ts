import fc from 'fast-check'
import { expect, test } from 'vitest'
import { settleRate } from '../../src-main/formats/rate.ts'
import { refusal } from './checks.ts'

const times = (count, rateHz, decimals = 12) =>
  Array.from({ length: count }, (_, row) => Number((row / rateHz).toFixed(decimals)))

const settle = (ticks, statedHz = null, secondsPerTick = 1) =>
  settleRate(null, statedHz, {
    ticks: Float64Array.from(ticks),
    secondsPerTick,
    placeOf: (row) => `row ${row}`,
  })

test.each([125, 1000, 12_000, 20_480, 25_600, 44_100, 51_200])(
  'times in microseconds give exactly %d Hz',
  (rateHz) => expect(settle(times(4096, rateHz, 6))).toBe(rateHz),
)

test('a stated rate stands when the times are only its rounding', () => {
  const [rates, counts] = [fc.integer({ min: 50, max: 1e5 }), fc.integer({ min: 2, max: 3000 })]
  const check = (rateHz, count, decimals) => {
    expect(settle(times(count, rateHz, decimals), rateHz)).toBe(rateHz)
  }
  fc.assert(fc.property(rates, counts, fc.integer({ min: 2, max: 8 }), check), { numRuns: 300 })
})

test('times written to significant digits give the rate', () => {
  expect(settle(times(60_000, 25_600).map((time) => Number(time.toPrecision(5))))).toBe(25_600)
})

test('a conflict names both rates', () => {
  expect(refusal(() => settle(times(1000, 1000), 1010))).toMatch(/1010 Hz.*1000 Hz/)
  expect(refusal(() => settle(times(2560, 25_600, 3), 12_800))).toMatch(/12800 Hz.*25\d\d\d Hz/)
  expect(refusal(() => settleRate(48_000, 12_000, null))).toMatch(/12000 Hz.*48000 Hz/)
})

test('a single lost sample is found, with or without a stated rate', () => {
  const [rates, rows] = [fc.constantFrom(100, 1000, 25_600), fc.integer({ min: 1, max: 4998 })]
  fc.assert(
    fc.property(rates, rows, fc.boolean(), (rateHz, row, isStated) => {
      const ticks = times(5000, rateHz, 6).toSpliced(row, 1)
      expect(refusal(() => settle(ticks, isStated ? rateHz : null))).toContain(`gap at row ${row},`)
    }),
  )
})

test('samples lost at regular intervals are not taken for rounding', () => {
  const ticks = times(5000, 1000).filter((_, row) => row % 100 !== 50)
  expect(refusal(() => settle(ticks))).toMatch(/gap/)
})

test('repeated, reversed and slowing times are named', () => {
  const even = times(100, 1000)
  const slower = times(100, 800).map((time) => time + 0.1)
  expect(refusal(() => settle(even.toSpliced(50, 0, even[50])))).toMatch(/stands still at row 51/)
  expect(refusal(() => settle([...even, ...even]))).toMatch(/backwards at row 100/)
  expect(refusal(() => settle([...even, ...slower]))).toMatch(/changes pace near row 100/)
})

test('times without a unit give a rate only where no other unit is believable', () => {
  expect(settle(times(100, 25_600), null, null)).toBe(25_600)
  const inMilliseconds = times(100, 25.6)
  expect(settle(inMilliseconds, null, null)).toBeNull()
  expect(settle(inMilliseconds, 25_600, null)).toBe(25_600)
  expect(refusal(() => settle(inMilliseconds, 12_000, null))).toMatch(/12000 Hz/)
})

test('times that only count, stand for the whole record or are too coarse give no rate', () => {
  expect(settle(times(100, 1), null, null)).toBeNull()
  expect(settle([5, 5, 5])).toBeNull()
  expect(settle(times(100, 25_600, 3))).toBeNull()
})
