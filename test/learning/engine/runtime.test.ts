import { expect, test } from 'vitest'
import { loadModel } from '../../../src-main/learning/engine/runtime.ts'
import { UserError } from '../../../src-main/user-error.ts'

test('does not load TensorFlow.js', () => {
  expect(globalThis).not.toHaveProperty('_tfengine')
})

test('reports a file that is not a model', async () => {
  await expect(loadModel(new TextEncoder().encode('time,level\n'))).rejects.toThrow(UserError)
})
