import { expect, test } from 'vitest'
import { isoZone } from '../../src-main/signal/zone.ts'

test('a value on a boundary takes the lower zone', () => {
  const zones = [0, 0.71, 0.72, 1.8, 1.81, 4.5, 4.51].map((value) => isoZone(value, 'small'))
  expect(zones.join('')).toBe('AABBCCD')
})

test('the class sets the limits', () => {
  expect(isoZone(3, 'medium-rigid')).toBe('C')
  expect(isoZone(3, 'large-flexible')).toBe('A')
})

test('NaN is not taken for a good machine', () => {
  expect(() => isoZone(NaN, 'small')).toThrow(RangeError)
})
