import { expect, test } from 'vitest'
import { jointInputs, jointShape } from '../../../src-main/learning/features/joint-inputs.ts'
import { fitScaler } from '../../../src-main/learning/features/scaler.ts'
import { featureCount, part, pool } from '../../../src-main/learning/features/window-features.ts'
import { gadf } from '../../../src-main/signal/gadf.ts'

function setUp(kinds) {
  const row = kinds.map((kind, sensor) =>
    Float32Array.from({ length: featureCount(kind) }, (_, at) => Math.sin(at * (sensor + 0.3))),
  )
  const scalers = kinds.map((kind, sensor) => fitScaler([row], sensor, featureCount(kind)))
  return { row, layout: { kinds, scalers, tokens: 16, ramps: null } }
}

test('up to three sensors are a stream each: a GADF of 16 × 64, or 16 frames of 13 MFCCs', () => {
  const { row, layout } = setUp(['vibration', 'vibration', 'sound'])
  expect(jointShape(layout).streams.map(({ features }) => features)).toEqual([64, 64, 13])
  const field = gadf(pool(part(row[1], 'spectrum'), new Float32Array(32)))
  expect(jointInputs(layout, [row]).stream1).toEqual(field)
})

test('beyond three, a modality shares a stream, which is present while any of its sensors is', () => {
  const { row, layout } = setUp(['vibration', 'sound', 'vibration', 'sound'])
  expect(jointShape(layout).streams.map(({ features }) => features)).toEqual([128, 26])
  const { present, stream0 } = jointInputs(layout, [[null, null, row[2], null]])
  expect([...present]).toEqual([1, 0])
  expect(stream0.subarray(0, 64).some(Boolean)).toBe(false)
  expect(stream0.subarray(64, 128).some(Boolean)).toBe(true)
})
