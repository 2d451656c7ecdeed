import * as tf from '@tensorflow/tfjs'
import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { openSessionThread } from '../../../src-main/learning/engine/session-thread.ts'
import { trace, traceAnyBatch } from '../../../src-main/learning/engine/tracer.ts'

const shapes = { a: [2], b: [1] }
const inputs = { a: Float32Array.of(5, 7), b: Float32Array.of(1) }

test("runs on its own thread, and leaves the caller's arrays usable", async () => {
  const program = openSessionThread(
    trace(shapes, ({ a, b }) => ({ y: tf.sub(a, b) })),
    shapes,
    1,
  )
  expect([...(await program.run(inputs)).y]).toEqual([4, 6])
  expect([...(await program.run(inputs)).y]).toEqual([4, 6])
  program.dispose()
})

test('follows inputs that change in value and in length', async () => {
  const shapesFor = (batch) => ({ a: [batch], b: [1] })
  const bytes = traceAnyBatch(shapesFor, ({ a, b }) => ({ y: tf.sub(a, b) }))
  const program = openSessionThread(bytes, shapesFor(-1), 1)
  for (const a of [[5, 7], [2, 3], [9, 8, 7], [4]]) {
    const { y } = await program.run({ a: Float32Array.from(a), b: Float32Array.of(a[0]) })
    expect([...y]).toEqual(a.map((value) => value - a[0]))
  }
  program.dispose()
})

test('a thread that has failed rejects every run instead of hanging', async () => {
  const program = openSessionThread(Uint8Array.of(1, 2, 3), shapes, 1)
  await expect(program.run(inputs)).rejects.toThrow(/model/i)
  await expect(program.run(inputs)).rejects.toThrow(/model/i)
})

test('a process may exit while the thread is at work', () => {
  const engine = new URL('../../../src-main/learning/engine/', import.meta.url)
  const script = `
    import { matMul } from '@tensorflow/tfjs'
    import { openSessionThread } from '${engine}session-thread.ts'
    import { trace, traceAnyBatch } from '${engine}tracer.ts'
    const shapes = { x: [2000, 2000] }
    const program = openSessionThread(trace(shapes, ({ x }) => ({ y: matMul(x, x) })), shapes, 1)
    const x = new Float32Array(2000 * 2000)
    await program.run({ x })
    program.run({ x })
    setTimeout(() => process.exit(0), 15)`
  expect(spawnSync(process.execPath, ['--input-type=module', '--eval', script]).status).toBe(0)
})
