import { expect, test } from 'vitest'
import { principalComponents, project, stack } from '../../../src-main/learning/mvda/pca.ts'
import { POINTS } from './reference-points.ts'

const near = (values) => values.map((value) => expect.closeTo(value, 3))

test('95% of the variance gives scikit-learn’s components', async () => {
  const components = await principalComponents(stack(POINTS), 0.95)
  expect(components.variances).toEqual(near([0.64135, 0.26028, 0.09896, 0.04735]))
  expect(components.share).toBeGreaterThanOrEqual(0.95)
  const { values } = await project(stack([POINTS[0]]), components)
  expect([...values].map(Math.abs)).toEqual(near([0.6553, 0.7903, 0.0176, 0.2664]))
})

test('with room for few components it finds nearly the first, and says how much they hold', async () => {
  const { variances, share } = await principalComponents(stack(POINTS), 0.95, 3)
  expect(variances).toHaveLength(3)
  expect(variances[0]).toBeCloseTo(0.64135, 1)
  expect(share).toBeLessThan(0.95)
})
