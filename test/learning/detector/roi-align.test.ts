import * as tf from '@tensorflow/tfjs'
import { expect, test } from 'vitest'
import { BINS, roiAlign } from '../../../src-main/learning/detector/roi-align.ts'
import { openSession } from '../../../src-main/learning/engine/session.ts'
import { trace } from '../../../src-main/learning/engine/tracer.ts'
import { range } from '../../../src-main/signal/statistics.ts'
import { expectClose } from '../engine/fixtures.ts'

test('a map that holds its own coordinates gives each bin’s centre, and a gradient of one a bin', async () => {
  const [rows, columns, stride] = [12, 16, 4]
  const map = range(rows * columns).flatMap((cell) =>
    [cell % columns, Math.floor(cell / columns)].map((place) => stride * (place + 0.5)),
  )
  const boxes = [
    [30.3, 21.7, 20, 10],
    [12, 30, 3, 7],
  ]
  const session = await openSession(
    trace({ map: [1, rows, columns, 2], boxes: [1, 2, 4] }, (inputs) => ({
      bins: roiAlign(inputs.map, inputs.boxes, stride),
      gradient: tf.sum(tf.grad((x) => tf.sum(roiAlign(x, inputs.boxes, stride)))(inputs.map)),
    })),
  )
  const { bins, gradient } = await session.run({
    map: Float32Array.from(map),
    boxes: Float32Array.from(boxes.flat()),
  })
  session.dispose()

  const share = (bin) => 1.5 * ((bin + 0.5) / BINS - 0.5)
  const centres = boxes.flatMap(([x, y, width, height]) =>
    range(BINS).flatMap((column) =>
      range(BINS).flatMap((row) => [x + width * share(column), y + height * share(row)]),
    ),
  )
  expectClose(bins, Float32Array.from(centres))
  expect(gradient[0]).toBeCloseTo(bins.length, 3)
})
