import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  ORDER_EVIDENCE_LENGTH,
  ORDER_EVIDENCE_NAMES,
  orderEvidence,
} from '../../../src-main/learning/features/order-evidence.ts'
import { indexOfLargest, largestDifference } from '../../signal/signals.ts'
import { ORDERS_6205, sketch, swell } from '../../support/textbook-signals.ts'

const SETTING = { rpm: 1770, faultOrders: ORDERS_6205 }
const { bpfo, bpfi, bsf, ftf } = ORDERS_6205

test.each([
  ['outer-race', bpfo, undefined],
  ['inner-race', bpfi, swell(1, 0.6)],
  ['rolling-element', 2 * bsf, swell(ftf, 0.3)],
  ['cage', ftf, undefined],
])('the %s family stands highest under its own fault', (fault, order, gainAt) => {
  const { waveform } = sketch().blows(0.99 * order, 5, { gainAt })
  const highest = indexOfLargest(orderEvidence(waveform, SETTING).subarray(0, 4))
  expect(ORDER_EVIDENCE_NAMES[highest]).toBe(`${fault} prominence`)
})

test('gain, offset and unit change nothing', () => {
  const { waveform } = sketch().velocities({ 1: 1 }).blows(bpfo, 5)
  const samples = waveform.samples.map((value) => 3 + 250 * value)
  const scaled = orderEvidence({ ...waveform, unit: 'unknown', samples }, SETTING)
  expect(largestDifference(scaled, orderEvidence(waveform, SETTING))).toBeLessThan(0.01)
})

test('any length at any speed gives finite values from 0 up', () => {
  const { waveform } = sketch({ seconds: 0.5 }).blows(bpfo, 5)
  fc.assert(
    fc.property(fc.nat(6000), fc.nat(60_000), fc.boolean(), (length, rpm, known) => {
      const cut = { ...waveform, samples: waveform.samples.subarray(0, length) }
      const values = orderEvidence(cut, { rpm, faultOrders: known ? ORDERS_6205 : null })
      expect(values).toHaveLength(ORDER_EVIDENCE_LENGTH)
      expect(values.every((value) => value >= 0 && value < 100)).toBe(true)
    }),
    { seed: 1, numRuns: 100 },
  )
})
