import { setTimeout as sleep } from 'node:timers/promises'
import { mul, sum } from '@tensorflow/tfjs'
import { expect, test } from 'vitest'
import { offloading } from '../../../../src-main/learning/engine/gpu/offload.ts'
import { openDevice } from '../../../../src-main/learning/engine/gpu/process.ts'
import { trace } from '../../../../src-main/learning/engine/tracer.ts'

const AT_ONCE = { afterMs: 0, stepMs: 0, patienceMs: 60_000 }
const PARTS = [{ x: Float32Array.of(1, 2) }, { x: Float32Array.of(3, 4) }]
const RIGHT = [{ loss: Float32Array.of(5) }, { loss: Float32Array.of(25) }]

const shapes = { x: [2] }
const onnx = trace(shapes, ({ x }) => ({ loss: sum(mul(x, x)) }))

async function slowProcessor() {
  await sleep(30)
  return RIGHT
}

/** Steps until `isDone`, each of which must give the right answer. */
async function stepUntil(runner, isDone) {
  do expect(await runner.run(PARTS)).toEqual(RIGHT)
  while (!isDone())
}

/** A device that tells when it has been given up. */
function watched(device) {
  const seen = { dropped: false }
  const dispose = () => {
    seen.dropped = true
    device.dispose?.()
  }
  return { seen, open: () => ({ ...device, dispose }) }
}

test('a faster device that agrees takes over, and training goes on when its process dies', async () => {
  const device = openDevice('cpu', onnx, shapes)
  const runner = offloading(slowProcessor, [() => device], AT_ONCE)
  await stepUntil(runner, runner.isOffloaded)
  expect(await runner.run(PARTS)).toEqual(RIGHT)
  device.dispose()
  await stepUntil(runner, () => !runner.isOffloaded())
})

test.each([
  ['is absent', () => openDevice('no-such-provider', onnx, shapes)],
  ['is slower', () => ({ run: async () => ({ results: RIGHT, ms: 1e6 }) })],
  ['disagrees', () => ({ run: async () => ({ results: RIGHT.toReversed(), ms: 0 }) })],
  ['gives NaN', () => ({ run: async () => ({ results: [{ loss: [NaN] }], ms: 0 }) })],
])('a device that %s is never used', async (_, make) => {
  const { seen, open } = watched(make())
  const runner = offloading(slowProcessor, [open], AT_ONCE)
  await stepUntil(runner, () => seen.dropped || runner.isOffloaded())
  expect(runner.isOffloaded()).toBe(false)
})

test('no step waits for a device that hangs, and the next one is tried', async () => {
  const { promise, reject } = Promise.withResolvers()
  const hanging = () => ({ run: () => promise, dispose: reject })
  const good = () => ({ run: async () => ({ results: RIGHT, ms: 0 }), dispose() {} })
  const runner = offloading(slowProcessor, [hanging, good], { ...AT_ONCE, patienceMs: 100 })
  await stepUntil(runner, runner.isOffloaded)
})

test('a short training tries no device', async () => {
  const opened = []
  await offloading(slowProcessor, [() => opened.push(1)]).run(PARTS)
  expect(opened).toEqual([])
})
