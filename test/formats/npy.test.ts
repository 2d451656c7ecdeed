import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packer, transposed } from '../support/write-files.ts'
import {
  expectCutsRefused,
  expectReadOrRefused,
  read,
  refusal,
  someChannels,
  valuesOf,
} from './checks.ts'

function npyBytes(descr, shape, data, isFortran = false) {
  const header = `{'descr': ${descr}, 'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': (${shape},), }\n`
  const opening = Buffer.from('\x93NUMPY\x01\0', 'latin1')
  return Buffer.concat([
    opening,
    packer(true)('Uint16', [header.length]),
    Buffer.from(header),
    data,
  ])
}
const doubles = (...values) => packer(true)('Float64', values)

test('every type, byte order and orientation gives back what was written', async () => {
  const type = fc.constantFrom(
    ['i2', 'Int16'],
    ['i4', 'Int32'],
    ['f4', 'Float32'],
    ['f8', 'Float64'],
  )
  const check = async (written, [code, name], littleEndian, isWide, isFortran) => {
    const rows = isWide ? written : transposed(written)
    const data = packer(littleEndian)(name, (isFortran ? transposed(rows) : rows).flat())
    const bytes = npyBytes(
      `'${littleEndian ? '<' : '>'}${code}'`,
      [rows.length, rows[0].length],
      data,
      isFortran,
    )
    expect(valuesOf(await read(bytes))).toEqual(written)
  }
  await fc.assert(
    fc.asyncProperty(someChannels, type, fc.boolean(), fc.boolean(), fc.boolean(), check),
  )
})

test('the fields of a structured array give names, units and the rate', async () => {
  const fields = "[('time (s)', '<f8'), ('note', '|S8'), ('x (g)', '<f8')]"
  const { channels } = await read(npyBytes(fields, [3], doubles(0, 0, 7, 0.01, 0, 8, 0.02, 0, 9)))
  expect(channels).toMatchObject([
    { name: 'x', unit: 'g', rateHz: 100, samples: Float32Array.of(7, 8, 9) },
  ])
})

test.each([
  ["'|O'", [2], /Python objects/],
  ["'<c8'", [4], /complex/],
  ["'<f4'", [2, 2, 2], /3 dimensions/],
  ["'<f8'", [0], /empty/],
  ["'<f8'", [2], /more than the one array/],
  ["'<f8'", [1e12], /claims 8000000000\d+ bytes/],
])('an array of %s and shape %j is refused', async (descr, shape, message) => {
  expect(await refusal(() => read(npyBytes(descr, shape, doubles(1, 2, 3, 4))))).toMatch(message)
})

test('a file that is cut off or damaged is refused', async () => {
  const bytes = npyBytes("'<f8'", [3, 2], doubles(1, 2, 3, 4, 5, 6))
  await expectCutsRefused(bytes, 6)
  await expectReadOrRefused(bytes)
  await expectReadOrRefused(npyBytes("[('t', '<f8'), ('x', '<f8')]", [2], doubles(0, 1, 0.001, 2)))
})
