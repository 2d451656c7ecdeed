import { expect, test } from 'vitest'
import { zoneWithin } from '../../src-main/health/limits.ts'
import { MACHINE_CLASSES } from '../../src-main/vocabulary.ts'

const zoneOf = (velocity, machineClass) =>
  zoneWithin(MACHINE_CLASSES[machineClass].limits, velocity)

test('a value on a boundary takes the lower zone', () => {
  const zones = [0, 0.71, 0.72, 1.8, 1.81, 4.5, 4.51].map((value) => zoneOf(value, 'small'))
  expect(zones.join('')).toBe('AABBCCD')
})

test('the class sets the limits', () => {
  expect(zoneOf(3, 'medium-rigid')).toBe('C')
  expect(zoneOf(3, 'large-flexible')).toBe('A')
})
