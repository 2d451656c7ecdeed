import { expect, test } from 'vitest'
import { withFault } from '../../../src-main/acquisition/gearbox/faults.ts'
import { settledTemperatures } from '../../../src-main/acquisition/gearbox/heat.ts'
import { createRig } from '../../../src-main/acquisition/gearbox/rig.ts'
import { createRandom } from '../../../src-main/signal/random.ts'
import { velocities } from '../../../src-main/signal/velocity.ts'
import { FAULTS } from '../../../src-main/vocabulary.ts'
import { running } from './states.ts'

const recordOf = (state) => createRig(createRandom(1)).measure(state, null).waveforms[0]

test('no fault takes away the one that was there', () => {
  const cured = withFault(withFault(running({ spall: 1 }), 'looseness'), null)
  expect(recordOf(cured).samples).toEqual(recordOf(running()).samples)
})

test('an unbalance’s velocity goes with its size, and with the cube of the speed', () => {
  const velocityOf = (size, rpm) =>
    velocities(recordOf(withFault({ ...running(), rpm }, 'unbalance', { size }))).velocityRms
  expect(velocityOf(4, 1450) / velocityOf(2, 1450)).toBeCloseTo(2, 0)
  expect(velocityOf(4, 1450) / velocityOf(4, 1150)).toBeGreaterThan(1.6)
})

test.each(FAULTS)('a stopped machine with %s is as still as a sound one', (fault) => {
  const stopped = { ...running(), rpm: 0 }
  expect(recordOf(withFault(stopped, fault)).samples).toEqual(recordOf(stopped).samples)
})

test('misalignment warms the input bearing', () => {
  const { inputBearing } = settledTemperatures(withFault(running(), 'misalignment'))
  expect(inputBearing).toBeGreaterThan(running().temperaturesC.inputBearing + 3)
})
