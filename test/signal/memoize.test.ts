import { expect, test } from 'vitest'
import { memoize } from '../../src-main/signal/memoize.ts'

test('builds once, and forgets what has been unused for longest', () => {
  const built = []
  const lookUp = memoize(2, (key) => ({ order: built.push(key) }))
  for (const key of [1, 2, 1, 3, 1, 2]) lookUp(key)
  expect(built).toEqual([1, 2, 3, 2])
})
