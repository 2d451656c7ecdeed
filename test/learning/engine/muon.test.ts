import { Matrix, SingularValueDecomposition } from 'ml-matrix'
import { expect, test } from 'vitest'
import { compilerFor } from '../../../src-main/learning/engine/compiler.ts'
import { createMuon } from '../../../src-main/learning/engine/muon.ts'
import { createStore } from '../../../src-main/learning/engine/store.ts'
import { noise } from './fixtures.ts'

async function firstMove(shape, gradient) {
  const weights = createStore([{ role: 'weight', name: 'kernel', shape }], 'weight')
  const { update, dispose } = await createMuon(compilerFor('onnx'), weights)
  await update(gradient.slice(), 1)
  dispose()
  return weights.values
}

test.for([
  [100, 25],
  [25, 100],
])('a %i×%i matrix moves downhill, about as far in every direction', async ([rows, columns]) => {
  const gradient = noise([rows, columns]).map((value, at) => (at % columns < 5 ? 5 * value : value))
  const move = await firstMove([rows, columns], gradient)
  const matrix = Matrix.from1DArray(rows, columns, [...move])
  const { diagonal } = new SingularValueDecomposition(matrix, { autoTranspose: true })
  expect(Math.min(...diagonal)).toBeGreaterThan(0.6 * 2)
  expect(Math.max(...diagonal)).toBeLessThan(1.3 * 2)
  expect(move.reduce((total, value, at) => total + value * gradient[at], 0)).toBeLessThan(0)
})

test('no gradient is no move', async () => {
  expect((await firstMove([30, 30], new Float32Array(900))).every((value) => value === 0)).toBe(
    true,
  )
})
