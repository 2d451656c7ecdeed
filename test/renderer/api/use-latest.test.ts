import { createPinia, setActivePinia } from 'pinia'
import { expect, test } from 'vitest'
import { ref } from 'vue'
import { useLatest } from '../../../src-renderer/api/use-latest.ts'

const settled = () => new Promise((resolve) => setTimeout(resolve))

/** `reply` settles the oldest call that is still open. */
function asking() {
  setActivePinia(createPinia())
  const [request, stamp, calls] = [ref('pump'), ref(0), []]
  const call = () => (calls.push(Promise.withResolvers()), calls.at(-1).promise)
  const state = useLatest(
    () => request.value,
    call,
    () => stamp.value,
  )
  async function reply(outcome) {
    calls.shift()[outcome instanceof Error ? 'reject' : 'resolve'](outcome)
    await settled()
  }
  const change = (input, value) => ((input.value = value), settled())
  return { state, request, stamp, reply, change }
}

test('an answer stays through a refresh, but never passes for another request’s', async () => {
  const { state, request, stamp, reply, change } = asking()
  await reply('normal')
  await change(stamp, 1)
  expect(state).toMatchObject({ current: 'normal', pending: true })
  await change(request, 'fan')
  expect(state.current).toBeNull()
  await reply('mild')
  expect(state.current).toBeNull()
  await reply('fault')
  expect(state).toMatchObject({ current: 'fault', answer: 'fault', pending: false })
})

test('answers come through although the stamp changes faster', async () => {
  const { state, stamp, reply, change } = asking()
  await change(stamp, 1)
  await reply('mild')
  expect(state).toMatchObject({ current: 'mild', pending: true })
})

test('a failure ends the wait, and goes when the request changes', async () => {
  const { state, request, reply, change } = asking()
  await reply(new Error('No disk'))
  expect(state).toMatchObject({ failure: { reason: 'Error: No disk' }, pending: false })
  await change(request, 'fan')
  expect(state).toMatchObject({ failure: null, pending: true })
})
