import { expect, test } from 'vitest'
import { forAsset, forFrame } from '../../../src-renderer/thermal/corrections.ts'

const recorded = { emissivity: 0.95, reflectedC: 20, distanceM: 1 }
const surface = { emissivity: 0.6, reflectedC: 25, cameraEmissivity: 0.9 }

test('an emptied field gives the frame the camera’s value, whatever the asset has', () => {
  const asset = { emissivity: 0.6, distanceM: 3 }
  expect(forFrame({ distanceM: 3 }, { recorded, asset })).toEqual({ emissivity: 0.95 })
  expect(forFrame({}, { recorded, asset: {} })).toEqual({})
  expect(forFrame({ reflectedC: 25 }, { recorded: null, asset: surface })).toEqual({
    emissivity: 0.9,
  })
  expect(forFrame({ reflectedC: 25 }, { recorded: null, asset: {} })).toEqual({})
})

test('correcting all frames from one camera keeps what only another has', () => {
  const asset = { ...surface, distanceM: 3 }
  expect(forAsset({ emissivity: 0.7 }, { recorded, asset })).toEqual({
    emissivity: 0.7,
    cameraEmissivity: 0.9,
  })
  expect(forAsset({ reflectedC: 25 }, { recorded: null, asset })).toEqual({ distanceM: 3 })
})
