import { join } from 'node:path'
import { expect, test } from 'vitest'
import released from '../../fixtures/released-069a902/features.json'
import { modelInputs } from '../../fixtures/released-069a902/features.ts'

const inputs = await modelInputs(join(import.meta.dirname, '../../..'))

// A failure here means that stored models would answer differently. Leave the pinned values alone:
// keep the old working for those models, or raise FEATURE_VERSION, which retires them.
test.each(Object.keys(released))('a saved model’s input is as released: %s', (name) => {
  expect(inputs[name]).toEqual(released[name].map((value) => expect.closeTo(value, 3)))
})
