import { expect, test, vi } from 'vitest'
import { UserError } from '../../../src-main/user-error.ts'
import { tinyJoint } from './fixtures.ts'
import { trainerFor } from './trainers.ts'

vi.mock('node:module', () => ({
  createRequire: () => (name) => {
    if (name === '@tensorflow/tfjs-node') throw new Error('The binding is missing.')
    return {}
  },
}))

test('asking for the engine before it is enabled names the script', async () => {
  const error = await trainerFor(tinyJoint(), { engine: 'tensorflow' }).catch((error) => error)
  expect(error).toBeInstanceOf(UserError)
  expect(error.remedy).toContain('npm run enable:tensorflow')
})
